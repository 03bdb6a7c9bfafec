package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.source.SourceFile;

/**
 * The stretch of a file that findings about a value point at, and how the value got there.
 *
 * @param start an index into {@link SourceFile#text()}, as is the exclusive end
 */
public record Span(String file, int line, int column, int endLine, int endColumn, int start, int end, Origin origin) {
    public static final Span NONE = new Span(Position.NONE, 0, 0, Origin.Plain.NO_FILE);

    Span(Position at, int start, int end, Origin origin) {
        this(at.file(), at.line(), at.column(), at.endLine(), at.endColumn(), start, end, origin);
    }

    public Position position() {
        return new Position(file, line, column, endLine, endColumn);
    }

    public Span from(Origin other) {
        return new Span(file, line, column, endLine, endColumn, start, end, other);
    }

    /** From the start of this to the end of another. */
    Span through(Span last) {
        return new Span(file, line, column, last.endLine, last.endColumn, start, last.end, origin);
    }

    /** Where the value is spelt out, past any aliases and variables. Its origin says what sort of text stands there. */
    public Span source() {
        return origin instanceof Origin.Borrowed borrowed
                ? borrowed.definition().source()
                : this;
    }
}
