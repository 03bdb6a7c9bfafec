package dev.metaplan.dataworks.sql;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What scripts leave when they have run.
 *
 * @param tables in the order of their creation
 * @param leftOut tables that the source has and that cannot be given, such as one whose CREATE was not understood
 * @param databases those in which the scripts created or dropped a table, even if none is left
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
        List<SqlTable> tables = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Path file : ScriptOrder.of(scripts)) {
            try {
                SqlScript script = SqlScript.read(Files.readString(file, charset));
                script.skipped().forEach(statement -> notes.add(file + ":" + statement));
                script.unread().forEach(statement -> problems.add(file + ":" + statement));
                for (SqlScript.Table table : script.tables()) {
                    DatabaseName database = table.database().isEmpty()
                            ? defaults
                            : new DatabaseName(defaults.instance(), table.database());
                    tables.add(new SqlTable(
                            new TableName(database, table.name()),
                            table.spec(),
                            file,
                            table.line(),
                            List.of(),
                            Map.of(),
                            !script.unread().isEmpty()));
                }
            } catch (CharacterCodingException e) {
                problems.add(file + " is not " + charset + ". Name its encoding with -Ddataworks.encoding.");
            } catch (IOException e) {
                problems.add(file + " cannot be read: " + e);
            }
        }
        List<DatabaseName> databases =
                tables.stream().map(table -> table.name().database()).distinct().toList();
        return new SqlSchema(tables, List.of(), databases, notes, problems);
    }
}
