package dev.metaplan.dataworks.text.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds a password in the ways that people type one into a note: after a label, in a statement or in a command line. Such
 * a label often starts a description, as in "password: hashed", so a value without quotes must look like a password.
 */
final class TypedPasswords {
    private static final int SHORTEST_TEXT = 7;
    private static final String QUOTE = "(?:['\"`‘’“”]|&(?:quot|apos|#0?39|#34|#x2[27]);)";

    /** Spaces, and the HTML or Markdown that rich text puts between a label and its value. */
    private static final String GAP =
            "(?:[ \\t\\u00a0]|&nbsp;|\\*\\*|</?(?:b|i|em|strong|span|code|p|name)\\b[^<>]{0,200}>){0,20}+";

    private static final String VALUE = "(?:" + QUOTE + "(?<quoted>[^\\n]{1,200}?)" + QUOTE
            + "|(?<bare>[!-~&&[^<|'\"`]]{4,200}+)(?<last>[ \\t]*+(?:$|[<|]|\\\\n))?)";

    private static final String SEPARATOR =
            "=>|:=|[=:：|是为]|>(?=[^<\\n]{1,200}</)|is\\b|</t[dh]>\\s*+<td[^<>]{0,200}>|\\s*+<value>";

    private static final List<Pattern> AFTER_A_KEY = forms(
            "(?<key>(?:access|api|auth|key|client)?[._ -]?(?:" + SecretKeys.ANY_ENDING + "))" + QUOTE + "?" + GAP
                    + "(?:" + SEPARATOR + ")" + GAP + VALUE,
            // In a call, or on the next line, the value may as well be another name, so it must have a digit.
            "(?<key>" + SecretKeys.ANY_ENDING + ")(?:" + QUOTE + " ?, ?(?=" + QUOTE + ")|[:：]" + GAP + "\\s++" + GAP
                    + ")(?=[^\\s:]{0,200}[0-9][^\\s:]{0,200}+(?!:))" + VALUE,
            "--[\\w-]{0,40}?(?<key>password|passwd|token|secret) +(?!-)" + VALUE,
            "\\b(?:with|encrypted|login|user \\w{1,64}) (?<key>password) +(?=" + QUOTE + ")" + VALUE);
    private static final List<Pattern> IN_A_COMMAND = forms(
            "(?<key>identified)(?: with \\w{1,40})? (?:by|as)(?: password)? +" + VALUE,
            "\\b(?<key>mysql|mariadb|beeline|mongo|sshpass|odpscmd)\\w{0,10} [^\\n]{0,300}?(?<= )(?-i:-p) ?(?![0-9]{1,5}\\b)"
                    + VALUE,
            "\\b(?<key>redis-cli) [^\\n]{0,300}?(?<= )-a " + VALUE,
            "\\b(?<key>curl) [^\\n]{0,300}?(?<= )(?:-u|--user) " + QUOTE + "?[\\w.@-]{1,100}:" + VALUE,
            "\\b(?<key>sqlplus) \\w{1,100}/" + VALUE);

    // A Chinese label needs nothing after it.
    private static final List<String> AFTER_A_LABEL = List.of(" ", ":", ">", "=", "密", "口令");
    /** Each form of a command has one of these in it. */
    private static final List<String> SIGNS_OF_A_COMMAND = List.of("identified", " -p", " -a ", "curl ", "sqlplus ");

    /** What follows the label of a column that holds passwords, or of a password that is kept elsewhere. */
    private static final Pattern DESCRIPTION = Pattern.compile(
            "(?i)(required|optional|hash(ed)?|salted|encrypted|masked|hidden|redacted|secret|empty|null|unused|unknown|deprecated|plain(text)?"
                    + "|string|text|n?(var)?char2?|bcrypt|scrypt|argon2\\w*|pbkdf2|base64|(sha|aes|rsa|sm|md)-?[0-9]+|[0-9]+(-|\\.\\.)[0-9]+|x+"
                    + "|https?://\\S*)(\\(.*|-\\w+)?[.,;)]*|[{\\[(].*");

    private static final Pattern NOT_PROSE = Pattern.compile(".*[0-9@#$%^&*+=~!].*[^.,;!)]?|.*\\p{Ll}\\p{Lu}.*");

    /** After a table's heading for passwords, a cell counts if it mixes both cases with digits. */
    private static final Pattern HEADING = Pattern.compile("(?i)[|>] *(?:password|passwd|pwd|密码|口令) *[|<]");

    private static final Pattern CELL = Pattern.compile(
            "[|>] *+(?=[^|< ]{0,200}[0-9])(?=[^|< ]{0,200}[a-z])(?=[^|< ]{0,200}[A-Z])([!-~&&[^|<(]]{8,200}+) *+(?=[|<])");

    private TypedPasswords() {}

    private static List<Pattern> forms(String... forms) {
        return Stream.of(forms).map(form -> Pattern.compile("(?im)" + form)).toList();
    }

    /** Where each candidate starts and ends. The quick looks spare a million comments the expressions. */
    static List<SecretText.Stretch> in(String text) {
        if (text.length() < SHORTEST_TEXT || !SecretText.containsAny(text, AFTER_A_LABEL)) {
            return List.of();
        }
        String lowerCase = text.toLowerCase(Locale.ROOT);
        boolean hasKey = SecretKeys.mayOccurIn(lowerCase);
        boolean hasCommand = SecretText.containsAny(lowerCase, SIGNS_OF_A_COMMAND);
        if (!hasKey && !hasCommand) {
            return List.of();
        }
        List<SecretText.Stretch> found = new ArrayList<>();
        List<Pattern> forms = new ArrayList<>(hasKey ? AFTER_A_KEY : List.of());
        forms.addAll(hasCommand ? IN_A_COMMAND : List.of());
        for (Pattern form : forms) {
            for (Matcher match = form.matcher(text); match.find(); ) {
                String value = match.group("quoted") != null ? "quoted" : "bare";
                if (isSecret(match, match.group(value))) {
                    found.add(new SecretText.Stretch(match.start(value), match.end(value)));
                }
            }
        }
        Matcher heading = HEADING.matcher(text);
        if (heading.find()) {
            CELL.matcher(text)
                    .region(heading.end() - 1, text.length())
                    .results()
                    .forEach(cell -> found.add(new SecretText.Stretch(cell.start(1), cell.end(1))));
        }
        return found;
    }

    private static boolean isSecret(Matcher match, String value) {
        String key = match.group("key").strip().replace(' ', '_');
        boolean quoted = match.group("quoted") != null;
        boolean looksRandom = NOT_PROSE.matcher(value).matches();
        if (DESCRIPTION.matcher(value).matches()) {
            return false;
        } else if (SecretKeys.mayBeSecret(key) && !SecretKeys.isPassword(key) && !key.matches("密码|口令")) {
            return looksRandom && value.length() >= SecretText.SHORTEST_TOKEN && !value.contains(" ");
        }
        boolean standsAlone = match.group("last") != null
                && !value.endsWith(".")
                && !match.group().matches("(?is).*\\b(is|by) .*");
        return quoted || looksRandom || standsAlone;
    }
}
