package dev.metaplan.dataworks.sql.layout;

import java.nio.file.Path;
import java.util.List;

/** One thing that a migration tool does with a folder. */
public sealed interface Migration {
    /** A condition that nothing in the files decides. */
    String UNDECIDED = "?";

    /** The delimiter, unless it is empty, ends a statement at the end of a line. */
    record Script(Path file, Role role, String delimiter) implements Migration {}

    /** SQL that stands in a changelog. */
    record Text(Path file, int line, String sql, String delimiter) implements Migration {}

    /** The condition is an SQL expression, which is asked once for all the steps. */
    record Conditional(String condition, List<Migration> steps) implements Migration {}

    /** Something that runs, and whose effect cannot be read. The cause is a sentence. */
    record Unread(Path file, int line, String cause) implements Migration {}

    /** A script that the tool does not run. If people may have run it by hand, it leaves a gap. */
    record Skipped(Path file, String reason, boolean leavesGap) implements Migration {}

    enum Role {
        PLAIN,
        /** The next script goes on in its session. */
        LEADS,
        /** Its name leaves open whether it undoes another script, or is out of use. */
        MAY_UNDO,
        /** It has no version, so only the alphabet puts it after another script. */
        UNORDERED
    }
}
