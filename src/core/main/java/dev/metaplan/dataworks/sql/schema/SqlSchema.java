package dev.metaplan.dataworks.sql.schema;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What scripts leave when they have run.
 *
 * @param tables in the order of their creation
 * @param leftOut tables that the source has or may have and that cannot be given, such as one whose CREATE was not
 *     understood, a view or a partition, each with those of its former names that nothing else has taken
 * @param unknown those of them whose columns are not known, with the place where each first comes up
 * @param variables lasting tables whose names hold a variable, with their places
 * @param databases those in which the scripts created or dropped a table, even if none is left. Dropping a table that
 *     no script created does not count
 * @param notes what was left out, each starting with its script and line
 * @param problems what could not be read, each with the whole statement as its place
 */
public record SqlSchema(
        List<SqlTable> tables,
        List<TableName> leftOut,
        Map<TableName, String> unknown,
        Map<TableName, String> variables,
        Map<DatabaseName, Database> databases,
        List<String> notes,
        List<Finding> problems) {
    public SqlSchema {
        unknown = Collections.unmodifiableMap(unknown);
        variables = Collections.unmodifiableMap(variables);
        databases = Collections.unmodifiableMap(databases);
    }

    /** The evidence is about the tables that it lacks. */
    public record Database(String comment, Evidence evidence) {}

    /** Takes the former names from another way to the same tables. */
    public SqlSchema withRenamesOf(SqlSchema history) {
        Map<TableName, SqlTable> known =
                history.tables.stream().collect(toMap(SqlTable::name, table -> table, (one, other) -> one));
        List<SqlTable> renamed = tables.stream()
                .map(table -> table.withRenamesOf(known.getOrDefault(table.name(), table)))
                .toList();
        return new SqlSchema(renamed, leftOut, unknown, variables, databases, notes, problems);
    }

    /** How messages about scripts name a place. */
    public static String fileAndLine(Position at) {
        return at.file() + ":" + at.line();
    }

    public static String logLine(Finding problem) {
        return fileAndLine(problem.at()) + " " + problem.message();
    }

    /** Why a table that is not listed may still exist. Empty if the scripts prove that it is gone. */
    public Optional<String> doubtAbout(TableName table) {
        return variables.entrySet().stream()
                .filter(variable -> variable.getKey().database().equals(table.database())
                        && Variables.fitting(variable.getKey().name()).test(table.name()))
                .map(variable -> variable.getValue() + " The name "
                        + quote(variable.getKey().name()) + " may stand for it.")
                .findFirst()
                .or(() -> Optional.ofNullable(databases.get(table.database()))
                        .flatMap(database -> database.evidence().doubtAbout(table.name())));
    }
}
