package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.sql.SqlTokens.Sort;
import dev.metaplan.dataworks.sql.SqlTokens.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a script into statements, without its comments. */
final class SqlLexer {
    private static final Pattern DELIMITER = Pattern.compile("(?i)delimiter[ \\t]+(\\S+)");
    private static final Pattern CODE = Pattern.compile("u([0-9a-fA-F]{4})|[01][0-7]{2}");
    private static final Pattern STATEMENT =
            Pattern.compile("(?i)(create|(alter|drop)\\s+table|use(?!\\s+(index|key)\\b))\\s");
    private static final Pattern DUMPED_VIEW = Pattern.compile("(?i)/\\*!\\d+ VIEW ");
    private static final Map<Character, String> ESCAPES =
            Map.of('n', "\n", 'r', "\r", 't', "\t", 'b', "\b", '0', "\0", 'Z', "\u001a", '%', "\\%", '_', "\\_");

    private final String script;
    private String delimiter = ";";
    private int at;
    private int line = 1;

    SqlLexer(String script) {
        this.script = script;
        this.at = script.startsWith("\uFEFF") ? 1 : 0;
    }

    boolean atEnd() {
        return at >= script.length();
    }

    int line() {
        return line;
    }

    /** The next statement, which may be empty. Hive prints no semicolons, so a line can begin one too. */
    SqlTokens statement() {
        List<Token> tokens = new ArrayList<>();
        int depth = 0;
        while (!atEnd()) {
            char first = script.charAt(at);
            Matcher change = tokens.isEmpty() ? DELIMITER.matcher(script).region(at, script.length()) : null;
            if (Character.isWhitespace(first)) {
                moveTo(at + 1);
            } else if (first == '#' || script.startsWith("--", at)) {
                int end = script.indexOf('\n', at);
                moveTo(end < 0 ? script.length() : end);
            } else if (script.startsWith("/*", at)) {
                if (tokens.isEmpty() && isAt(DUMPED_VIEW)) {
                    tokens.add(new Token(Sort.WORD, "CREATE", line, at, at));
                    tokens.add(new Token(Sort.WORD, "VIEW", line, at, at));
                }
                skipComment();
            } else if (change != null && change.lookingAt()) {
                delimiter = change.group(1);
                moveTo(change.end());
            } else if (script.startsWith(delimiter, at)) {
                moveTo(at + delimiter.length());
                break;
            } else if (!tokens.isEmpty()
                    && delimiter.equals(";")
                    && tokens.get(tokens.size() - 1).line() < line
                    && (depth == 0 ? isAt(STATEMENT) : script.regionMatches(true, at - 1, "\nCREATE ", 0, 8))) {
                break;
            } else {
                tokens.add(first == '\'' || first == '"' || first == '`' ? quoted(first) : bare());
                depth += first == '(' ? 1 : first == ')' ? -1 : 0;
            }
        }
        return new SqlTokens(script, tokens);
    }

    private boolean isAt(Pattern pattern) {
        return pattern.matcher(script).region(at, script.length()).lookingAt();
    }

    /** mysqldump wraps a trigger in a versioned comment, along with the trigger's own comments. */
    private void skipComment() {
        int end = script.indexOf("*/", at + 2);
        for (int from = at + 2;
                script.startsWith("/*!", at)
                        && end >= 0
                        && script.substring(from, end).contains("/*");
                end = script.indexOf("*/", from)) {
            from = end + 2;
        }
        moveTo((end < 0 ? unclosed("comment") : end) + 2);
    }

    private Token bare() {
        int end = at;
        while (end < script.length()
                && (Character.isLetterOrDigit(script.charAt(end)) || "_$".indexOf(script.charAt(end)) >= 0)
                && !script.startsWith(delimiter, end)) {
            end++;
        }
        return end == at
                ? token(Sort.SYMBOL, script.substring(at, at + 1), at + 1)
                : token(Sort.WORD, script.substring(at, end), end);
    }

    private Token quoted(char mark) {
        var text = new StringBuilder();
        int end = at + 1;
        while (true) {
            char letter = script.charAt(end < script.length() ? end : unclosed("quote"));
            boolean more = ++end < script.length();
            if (letter == '\\' && mark != '`' && more) {
                Matcher code = CODE.matcher(script).region(end, script.length());
                if (code.lookingAt()) {
                    text.appendCodePoint(
                            code.group(1) == null
                                    ? Integer.parseInt(code.group(), 8)
                                    : Integer.parseInt(code.group(1), 16));
                    end = code.end();
                } else {
                    text.append(ESCAPES.getOrDefault(script.charAt(end), script.substring(end, end + 1)));
                    end++;
                }
            } else if (letter != mark) {
                text.append(letter);
            } else if (more && script.charAt(end) == mark) {
                text.append(mark);
                end++;
            } else {
                return token(mark == '`' ? Sort.QUOTED_NAME : Sort.STRING, text.toString(), end);
            }
        }
    }

    private int unclosed(String what) {
        at = script.length();
        throw new SqlTokens.Unreadable("a " + what + " is never closed");
    }

    private Token token(Sort sort, String text, int end) {
        var token = new Token(sort, text, line, at, end);
        moveTo(end);
        return token;
    }

    private void moveTo(int end) {
        while (at < end) {
            line += script.charAt(at++) == '\n' ? 1 : 0;
        }
    }
}
