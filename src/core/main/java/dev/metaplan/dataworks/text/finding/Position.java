package dev.metaplan.dataworks.text.finding;

import java.util.Comparator;

/**
 * A stretch of a file, as people and editors count it. Lines and columns count from 1, the end is the column after the last
 * character, and the path is relative to the project.
 */
public record Position(String file, int line, int column, int endLine, int endColumn) implements Comparable<Position> {
    /** A point between two characters. */
    public Position(String file, int line, int column) {
        this(file, line, column, line, column);
    }

    /** For values that come from the service or the ledger. */
    public static final Position NONE = new Position("", 0, 0);

    private static final Comparator<Position> ORDER = Comparator.comparing(Position::file)
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);

    public static Position startOf(String file) {
        return new Position(file, 1, 1);
    }

    /** Names the lines of a repetition and of its first occurrence. */
    public String withEarlier(Position first) {
        return first.line == line ? "on line " + line : "on lines " + first.line + " and " + line;
    }

    @Override
    public int compareTo(Position other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return file + ":[" + line + "," + column + "]";
    }
}
