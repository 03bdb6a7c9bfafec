package dev.metaplan.dataworks.text.secret;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the secrets in a text. Validation, reports, the ledger and import all ask here. */
public final class SecretText {
    /** What is shown in place of a secret. */
    public static final String HIDDEN = "(hidden)";

    // Under a key that may also name something harmless, a shorter value is taken for a word.
    static final int SHORTEST_TOKEN = 8;

    /** Each has the secret as its first group. */
    private static final List<Pattern> KNOWN_FORMS = Stream.of(
                    "://[^/\\s:@]{0,100}:([^/\\s]{1,200})@",
                    "https?://([\\w-]{16,200})@",
                    "jdbc:oracle:\\w+:\\w{1,100}/([^\\s@]{1,200})@",
                    "(?:/bot/v2/hook/|/webhook/send\\?key=|hooks\\.slack\\.com/services/)([\\w/-]{8,})",
                    "(?s)\\bLTAI[A-Za-z0-9]{12,24}\\b.{1,80}?\\b([A-Za-z0-9]{30})\\b",
                    "\\w:([^\\s@:]{1,200})@(?:tcp|unix)\\(",
                    "\\b((?:gh[pousr]_|glpat-|xox[bp]-)[\\w-]{20,})",
                    "Authorization: Basic ([\\w+/=]{8,})",
                    "Bearer ([\\w.~+/=-]{16,})",
                    "PRIVATE KEY-----([\\sA-Za-z0-9+/=\\\\]{32,})")
            .map(Pattern::compile)
            .toList();

    /** As in key=value, "key": "value" or "key", "value": "value". JSON inside JSON has backslashes before its quotes. */
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?is)(?<key>(?:access|api|auth|key|client)?[._-]?(?:" + SecretKeys.ANY_ENDING + "))"
                    + "(?:(?:\\\\*+\"\\s*(?:,\\s*\\\\*+\"value\\\\*+\"\\s*)?:|\\s?=)\\s*(?<quote>\\\\*+[\"'])(?<quoted>.*?)(?:(?<!\\\\)\\k<quote>|\\z)"
                    + "|=(?<bare>[^\\s&;]+))");

    /** A text with none of these is spared the expressions above. */
    private static final List<String> SIGNS_OF_A_FORM =
            List.of("=", "@", "\"", "hook", "Bearer ", "KEY-", "Basic ", "LTAI", "gh", "glpat-", "xox");

    /** The forms that leave the least doubt. */
    private static final Pattern PLAIN_FORMS = Pattern.compile(
            "(?i)://[^/\\s:@]{1,100}:[^/\\s@$*<]{3,200}@|((^|[?&;]\\s?)(password|pwd|access_token|accessKeySecret)=|\\spassword=[\"'])[^\\s&;$*<{]{3}");

    private static final Pattern NO_VALUE = Pattern.compile("(?i)|true|false|yes|no|none|\\*+");
    private static final Pattern STAND_IN = Pattern.compile(
            "(?s)\\(hidden\\).*|.*\\$\\{[\\w.]+}.*|(\\$[A-Z_]+|<[^<>]+>|\\{\\{.*}}|\\{\\w+}|\\*{3,}|\\.{3}|\\?|%s)[\"',.)]*");

    private static final Pattern MENTION = Pattern.compile(
            "(?i)passw|identified|(^|\\s)-[pw]\\s?[^\\s-]|jaas|keystore|webhook|receiverValues|://[^/\\s]*@|("
                    + SecretKeys.ANY_ENDING + ")(?!\\.\\w+})");

    private static final Pattern CLOSING_QUOTE = Pattern.compile("\\\\*[\"'](?=[,)\\]}]|$)");

    record Stretch(int start, int end) {
        String of(String text) {
            return text.substring(start, end);
        }
    }

    private SecretText() {}

    /** The secrets in a text that stands under this key. The key is empty for a text by itself. */
    public static List<String> find(String key, String text) {
        List<Stretch> found = stretches(key, text, STAND_IN);
        return found.isEmpty()
                ? List.of()
                : found.stream().map(stretch -> stretch.of(text)).toList();
    }

    /** Whether there is so little doubt that validation fails. */
    public static boolean isPlainSecret(String key, String text) {
        return (SecretKeys.isPassword(key) && !NO_VALUE.matcher(text).matches())
                || ((text.indexOf('@') > 0 || text.indexOf('=') > 0)
                        && PLAIN_FORMS.matcher(text).find());
    }

    /** Whether a credential that has a placeholder in it, such as a JAAS entry, still spells a secret out. */
    public static boolean spellsOneOut(String credential) {
        return !stretches("", credential, Pattern.compile("(?s).*" + Placeholders.PATTERN.pattern() + ".*"))
                .isEmpty();
    }

    /** For a line of a file that could not be understood, where a secret may stand anywhere. */
    public static boolean mayBeIn(String line) {
        return MENTION.matcher(line).find() || !find("", line).isEmpty();
    }

    public static String masked(String text) {
        return masked("", text);
    }

    public static String masked(String key, String text) {
        return replaced(text, stretches(key, text, STAND_IN), HIDDEN);
    }

    static List<Stretch> stretches(String text) {
        return stretches("", text, STAND_IN);
    }

    static String replaced(String text, List<Stretch> found, String standIn) {
        if (found.isEmpty()) {
            return text;
        }
        var masked = new StringBuilder();
        int end = 0;
        for (Stretch stretch : found) {
            if (stretch.start() >= end) {
                masked.append(text, end, stretch.start()).append(standIn);
            }
            end = Math.max(end, stretch.end());
        }
        return masked.append(text, end, text.length()).toString();
    }

    /** The text with an x for each character of a secret, so that all else stays in its place. */
    public static String blanked(String text) {
        var blanked = new StringBuilder(text);
        for (Stretch stretch : stretches("", text, STAND_IN)) {
            // A secret at the end of a quoted URL is found with what follows the quote, which must stay.
            Matcher closing = CLOSING_QUOTE.matcher(text).region(stretch.start(), stretch.end());
            int end =
                    closing.find() && text.indexOf(closing.group()) < stretch.start() ? closing.start() : stretch.end();
            IntStream.range(stretch.start(), end)
                    .filter(i -> !Character.isWhitespace(text.charAt(i)))
                    .forEach(i -> blanked.setCharAt(i, 'x'));
        }
        return blanked.toString();
    }

    /** For what git prints: in a remote's URL, even a lone user name may be a token. */
    public static String withoutLogins(String text) {
        return masked(text.replaceAll("://[^/\\s]+@", "://" + HIDDEN + "@"));
    }

    private static List<Stretch> stretches(String key, String text, Pattern standIn) {
        if (SecretKeys.mayBeSecret(key) && isSecretUnder(key, text, standIn)) {
            return List.of(new Stretch(0, text.length()));
        }
        List<Stretch> typed = TypedPasswords.in(text);
        if (typed.isEmpty() && !containsAny(text, SIGNS_OF_A_FORM)) {
            return List.of();
        }
        List<Stretch> found = new ArrayList<>(typed);
        found.removeIf(stretch -> {
            String value = stretch.of(text);
            return NO_VALUE.matcher(value).matches() || standIn.matcher(value).matches() || value.startsWith(HIDDEN);
        });
        for (Pattern form : KNOWN_FORMS) {
            form.matcher(text)
                    .results()
                    .filter(match -> !standIn.matcher(match.group(1)).matches())
                    .forEach(match -> found.add(new Stretch(match.start(1), match.end(1))));
        }
        boolean hasKey = SecretKeys.mayOccurIn(text.toLowerCase(Locale.ROOT));
        for (Matcher pair = ASSIGNMENT.matcher(hasKey ? text : ""); pair.find(); ) {
            String value = pair.group("quoted") != null ? "quoted" : "bare";
            if (isSecretUnder(pair.group("key"), pair.group(value), standIn)) {
                found.add(new Stretch(pair.start(value), pair.end(value)));
            } else if (value.equals("quoted")) {
                // A value that is no secret itself, such as a JAAS entry, may have one inside it.
                pair.region(pair.start(value), text.length());
            }
        }
        return found.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Stretch::start))
                .toList();
    }

    private static boolean isSecretUnder(String key, String value, Pattern standIn) {
        return (SecretKeys.isPassword(key) || (value.length() >= SHORTEST_TOKEN && !value.contains(" ")))
                && !NO_VALUE.matcher(value).matches()
                && !standIn.matcher(value).matches();
    }

    /** A plain loop, as a million comments come this way. */
    static boolean containsAny(String text, List<String> parts) {
        for (String part : parts) {
            if (text.contains(part)) {
                return true;
            }
        }
        return false;
    }
}
