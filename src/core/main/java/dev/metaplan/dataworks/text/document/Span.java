package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Position;

/**
 * The stretch of a file that findings about a value point at, and how the value got there.
 *
 * @param start an index into {@link SourceFile#text()}, as is the exclusive end
 */
public record Span(String file, int line, int column, int start, int end, Origin origin) {
    public static final Span NONE = new Span("", 0, 0, 0, 0, Origin.Plain.NO_FILE);

    public Position position() {
        return new Position(file, line, column);
    }

    public Span from(Origin other) {
        return new Span(file, line, column, start, end, other);
    }

    Span endingAt(int other) {
        return new Span(file, line, column, start, other, origin);
    }

    /** Where the value is spelt out, past any aliases and variables. Its origin says what sort of text stands there. */
    public Span source() {
        return origin instanceof Origin.Borrowed borrowed
                ? borrowed.definition().source()
                : this;
    }
}
