package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.text.finding.Position;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** A window on a script of any size, in which every line ends with a line feed. */
final class Characters {
    static final int END = -1;
    static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final int LOOKAHEAD = 256;

    private final Reader reader;
    private final char[] window = new char[16 * LOOKAHEAD];
    private int at;
    private int limit;
    private int line;
    private int column;
    private boolean afterReturn;
    private boolean drained;

    Characters(Reader reader, Position start) {
        this.reader = reader;
        this.line = start.line();
        this.column = start.column();
    }

    int line() {
        return line;
    }

    int column() {
        return column;
    }

    int peek(int ahead) {
        fill();
        return at + ahead < limit ? window[at + ahead] : END;
    }

    int take() {
        int letter = peek(0);
        at += letter == END ? 0 : 1;
        if (letter == '\n') {
            line++;
            column = 1;
        } else if (letter != END && letter != BYTE_ORDER_MARK && !Character.isLowSurrogate((char) letter)) {
            column++;
        }
        return letter;
    }

    boolean sees(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean accept(String text) {
        boolean seen = sees(text);
        if (seen) {
            text.chars().forEach(letter -> take());
        }
        return seen;
    }

    /** The text that comes next if it matches, or else nothing. It stays to be taken. */
    String match(Pattern pattern) {
        fill();
        var matcher = pattern.matcher(CharBuffer.wrap(window, at, Math.min(LOOKAHEAD, limit - at)));
        return matcher.lookingAt() ? matcher.group() : "";
    }

    /** Passes over the rest of the line, and gives the start of it. */
    String restOfLine() {
        var text = new StringBuilder();
        for (int letter = take(); letter != END && letter != '\n'; letter = take()) {
            if (text.length() < window.length) {
                text.append((char) letter);
            }
        }
        return text.toString();
    }

    private void fill() {
        while (limit - at < LOOKAHEAD && !drained) {
            System.arraycopy(window, at, window, 0, limit - at);
            limit -= at;
            at = 0;
            try {
                int count = reader.read(window, limit, window.length - limit);
                drained = count < 0;
                append(limit + count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void append(int end) {
        for (int i = limit; i < end; i++) {
            char letter = window[i];
            if (letter != '\n' || !afterReturn) {
                window[limit++] = letter == '\r' ? '\n' : letter;
            }
            afterReturn = letter == '\r';
        }
    }
}
