package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.finding.Wording.quote;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A cursor over the tokens of one statement. MySQL, Hive and MaxCompute agree on quotes and comments, and hardly on
 * anything else, so scripts are read by their tokens and not by one dialect's grammar.
 */
final class SqlTokens {
    /** Quoted tokens hold their text with escapes resolved. */
    enum Sort {
        WORD,
        QUOTED_NAME,
        STRING,
        SYMBOL
    }

    /** A token, with the offsets of its source text. */
    record Token(Sort sort, String text, int line, int start, int end) {
        boolean is(String expected) {
            return (sort == Sort.WORD || sort == Sort.SYMBOL) && text.equalsIgnoreCase(expected);
        }
    }

    /** The statement is not what was expected. */
    static final class Unreadable extends RuntimeException {
        Unreadable(String message) {
            super(message, null, false, false);
        }
    }

    private static final List<String> COMPLEX_TYPES = List.of("array", "map", "struct", "uniontype");

    private final String script;
    private final List<Token> tokens;
    private int next;

    SqlTokens(String script, List<Token> tokens) {
        this.script = script;
        this.tokens = tokens;
    }

    boolean atEnd() {
        return next >= tokens.size();
    }

    Token peek() {
        if (atEnd()) {
            throw new Unreadable("it ends too early");
        }
        return tokens.get(next);
    }

    Token take() {
        Token token = peek();
        next++;
        return token;
    }

    /** Whether these words come next. */
    boolean sees(String... words) {
        return next + words.length <= tokens.size()
                && IntStream.range(0, words.length)
                        .allMatch(i -> tokens.get(next + i).is(words[i]));
    }

    boolean seesAny(Collection<String> phrases) {
        return copy().acceptAny(phrases);
    }

    /** Passes over the first of these phrases that comes next. */
    boolean acceptAny(Collection<String> phrases) {
        for (String phrase : phrases) {
            if (accept(phrase.split(" "))) {
                return true;
            }
        }
        return false;
    }

    /** A second cursor at the same place, to look ahead with. */
    SqlTokens copy() {
        var copy = new SqlTokens(script, tokens);
        copy.next = next;
        return copy;
    }

    /** Whether a parenthesis opens here, with neither a type's length nor its values in it. */
    boolean seesListOfNames() {
        if (!sees("(") || next + 1 >= tokens.size()) {
            return false;
        }
        Token first = tokens.get(next + 1);
        return first.sort() != Sort.STRING
                && !(first.sort() == Sort.WORD && first.text().matches("[0-9]+"));
    }

    private boolean seesComplexType() {
        return COMPLEX_TYPES.stream().anyMatch(type -> sees(type, "<"));
    }

    /** Passes over these words if they come next. */
    boolean accept(String... words) {
        boolean seen = sees(words);
        next += seen ? words.length : 0;
        return seen;
    }

    String name() {
        if (peek().sort() == Sort.SYMBOL) {
            throw unexpected("a name");
        }
        return take().text();
    }

    /** A text after an optional equals sign. Adjacent strings are one. */
    String string() {
        accept("=");
        if (peek().sort() != Sort.STRING) {
            throw unexpected("a text in quotes");
        }
        var text = new StringBuilder();
        while (!atEnd() && peek().sort() == Sort.STRING) {
            text.append(take().text());
        }
        return text.toString();
    }

    /** The items of a list in parentheses. Commas in nested parentheses and in complex types do not part items. */
    List<SqlTokens> list() {
        if (!accept("(")) {
            throw unexpected("(");
        }
        List<SqlTokens> items = new ArrayList<>();
        while (!accept(")")) {
            items.add(item());
        }
        return items;
    }

    /** The tokens up to the next comma, which is passed over, or to the end of the list or statement. */
    SqlTokens item() {
        int start = next;
        do {
            skip();
        } while (!atEnd() && !sees(",") && !sees(")"));
        var item = new SqlTokens(script, tokens.subList(start, next));
        accept(",");
        return item;
    }

    /** Passes over a token, a whole parenthesis, or a whole complex type. */
    void skip() {
        boolean complex = seesComplexType();
        next += complex ? 1 : 0;
        String open = complex ? "<" : "(";
        String close = complex ? ">" : ")";
        int depth = 0;
        do {
            Token token = take();
            depth += token.is(open) ? 1 : token.is(close) ? -1 : 0;
        } while (depth > 0);
    }

    /** The source text from a token up to the cursor, with a space in place of any line break or comment. */
    String since(Token first) {
        var text = new StringBuilder();
        int end = first.start();
        for (Token token : tokens.subList(tokens.indexOf(first), next)) {
            text.append(token.start() > end ? " " : "").append(script, token.start(), token.end());
            end = token.end();
        }
        return text.toString();
    }

    /** A string is not repeated, as it may be a password. */
    Unreadable unexpected(String expected) {
        return new Unreadable("line " + peek().line() + " has "
                + (peek().sort() == Sort.STRING ? "a text" : quote(peek().text())) + " where " + expected + " belongs");
    }
}
