package dev.metaplan.dataworks.sql;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * What scripts leave when they have run.
 *
 * @param tables in the order of their creation
 * @param leftOut tables that the source has and that cannot be given, such as one whose CREATE was not understood, a
 *     view or a partition, each with those of its former names that nothing else has taken
 * @param databases those in which the scripts created or dropped a table, even if none is left. Dropping a table that
 *     no script created does not count
 * @param notes what was left out or assumed, each starting with its script and line
 * @param problems what could not be read, likewise. If there is one, a table that is not listed may still exist
 */
public record SqlSchema(
        List<SqlTable> tables,
        List<TableName> leftOut,
        List<DatabaseName> databases,
        List<String> notes,
        List<String> problems) {
    public SqlSchema {
        tables = List.copyOf(tables);
        leftOut = List.copyOf(leftOut);
        databases = List.copyOf(databases);
        notes = List.copyOf(notes);
        problems = List.copyOf(problems);
    }

    /**
     * Replays scripts, which may be given in any order.
     *
     * @param defaults where a table goes if its script does not say
     */
    public static SqlSchema read(List<Path> scripts, Dialect dialect, Charset charset, DatabaseName defaults) {
        var replay = new Replay(Grammar.of(dialect), charset, defaults);
        ScriptOrder.of(scripts).forEach(replay::run);
        return replay.schema();
    }
}
