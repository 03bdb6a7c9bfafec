package dev.metaplan.dataworks.sql.token;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a backslash means inside quotes. */
enum Escapes {
    NONE("(?!)"),
    MYSQL("\\\\(.)"),
    HIVE("\\\\(u\\p{XDigit}{4}|[01][0-7]{2}|.)"),
    C("\\\\(u\\p{XDigit}{4}|x[0-7]\\p{XDigit}|[01][0-7]{2}|.)");

    private static final Map<String, String> LETTERS =
            Map.of("n", "\n", "r", "\r", "t", "\t", "b", "\b", "0", "\0", "Z", "\u001a", "%", "\\%", "_", "\\_");

    private final String escape;

    Escapes(String escape) {
        this.escape = escape;
    }

    /** The text that stands between two marks, in which a mark may also be doubled. */
    String resolve(String quoted, char mark) {
        String single = String.valueOf(mark);
        if (this == NONE || quoted.indexOf('\\') < 0) {
            return quoted.replace(single + mark, single);
        }
        return Pattern.compile(escape + "|" + mark + mark, Pattern.DOTALL)
                .matcher(quoted)
                .replaceAll(
                        match -> Matcher.quoteReplacement(match.group(1) == null ? single : meaning(match.group(1))));
    }

    private static String meaning(String code) {
        if (code.codePointCount(0, code.length()) == 1) {
            return LETTERS.getOrDefault(code, code);
        }
        return Character.toString(
                Character.isDigit(code.charAt(0))
                        ? Integer.parseInt(code, 8)
                        : Integer.parseInt(code.substring(1), 16));
    }
}
