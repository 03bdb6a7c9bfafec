package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.text.finding.Position;
import java.util.Locale;

/**
 * A piece of a script.
 *
 * @param text without quotes, and with escapes resolved
 * @param source as it was written
 * @param spaced a space or a comment comes before it
 * @param keyword the text in lower case; empty if it is in quotes
 */
public record Token(
        Sort sort, String text, String source, Position at, boolean spaced, boolean startsLine, String keyword) {
    public Token(Sort sort, String text, String source, Position at, boolean spaced, boolean startsLine) {
        this(sort, text, source, at, spaced, startsLine, sort.isBare() ? text.toLowerCase(Locale.ROOT) : "");
    }
    /** Stands for bytes that are not of the script's encoding. No text holds it, as it is not a character. */
    public static final char UNDECODED = '\uFFFF';

    public enum Sort {
        WORD,
        QUOTED_NAME,
        STRING,
        SYMBOL,
        /** Where the client sends what it has: GO, a slash, or a delimiter of the script's choice. */
        BREAK,
        /** Only where it was asked for. */
        COMMENT,
        END;

        boolean isBare() {
            return this == WORD || this == SYMBOL;
        }
    }

    public Token placed(Position place) {
        return new Token(sort, text, source, place, spaced, startsLine, keyword);
    }

    /** One word in the place of the tokens from this to a later one. */
    public Token wordThrough(Token last, String word) {
        return new Token(Sort.WORD, word, "", at.through(last.at), spaced, startsLine);
    }

    /** Takes a word in lower case, or a sign. */
    public boolean is(String word) {
        return keyword.equals(word);
    }

    public boolean isNumber() {
        return sort == Sort.WORD && text.chars().allMatch(letter -> letter == '.' || Character.isDigit(letter));
    }

    /** A zero outside quotes is half a character of UTF-16. */
    boolean isUndecoded() {
        return source.indexOf(UNDECODED) >= 0 || is("\0");
    }
}
