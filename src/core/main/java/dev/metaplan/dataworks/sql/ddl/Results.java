package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the scripts have left so far: the tables, and what there is to say. */
public final class Results {
    private static final Pattern OF_ONE_RUN =
            Pattern.compile("(?i)(^|_)te?mp(_|$)|\\w\\$[{(][^})]*(date|day|month|hour|time|yy|\\b(dt|ds|pt)\\b)");

    final Tables tables = new Tables();
    final EvidenceLog gaps = new EvidenceLog();
    final Map<DatabaseName, String> comments = new HashMap<>();

    private final List<Remark> notes = new ArrayList<>();

    /** By what the log prints, so that a line says each thing once. */
    private final Map<String, Finding> problems = new LinkedHashMap<>();

    /** Most are about a table, and do not apply once it is dropped. */
    private record Remark(String text, BooleanSupplier applies) {}

    void note(String text, BooleanSupplier applies) {
        notes.add(new Remark(text, applies));
    }

    void problem(Rule rule, Position at, String text) {
        Finding problem = Finding.of(rule, at, text, "");
        problems.putIfAbsent(SqlSchema.logLine(problem), problem);
    }

    public SqlSchema schema() {
        List<SqlTable> given = tables.all()
                .filter(Results::isGiven)
                .map(table -> table.result(tables.takenSince(table), gaps.ofColumns(table)))
                .toList();
        for (Table table : tables.all().filter(Results::lacksName).toList()) {
            problem(Rule.INVALID_NAME, table.at, "Cannot read CREATE TABLE " + table + ": its name holds a variable.");
        }
        // A file may still have a former name, and is no less wanted for that.
        List<TableName> leftOut = tables.all()
                .filter(table -> !isGiven(table))
                .flatMap(table -> Stream.concat(
                        Stream.of(table.name), table.formerNames.stream().filter(this::isFree)))
                .filter(name -> !Variables.areIn(name.name()))
                .distinct()
                .toList();
        Stream<String> noted =
                notes.stream().filter(note -> note.applies().getAsBoolean()).map(Remark::text);
        List<String> said = Stream.concat(noted, tables.all().flatMap(this::partitions))
                .distinct()
                .toList();
        Map<DatabaseName, SqlSchema.Database> databases = new LinkedHashMap<>();
        for (DatabaseName name : tables.databases) {
            databases.put(name, new SqlSchema.Database(comments.getOrDefault(name, ""), gaps.ofTables(name)));
        }
        Map<TableName, String> variables = origins(table -> table.state != Table.State.VIEW && table.hasVariableName());
        return new SqlSchema(given, leftOut, unknown(), variables, databases, said, List.copyOf(problems.values()));
    }

    private boolean isFree(TableName name) {
        return tables.find(name, false).isEmpty();
    }

    public int problems() {
        return problems.size();
    }

    /** A table that the scripts only rename may still be declared under the name that they found it with. */
    private Map<TableName, String> unknown() {
        Map<TableName, String> unknown = origins(table -> isUnknown(table) && !table.hasVariableName());
        tables.all()
                .filter(table -> table.state == Table.State.PRESUMED && table.existed)
                .forEach(table -> table.formerNames.stream()
                        .limit(1)
                        .filter(this::isFree)
                        .forEach(name -> unknown.put(name, table.origin())));
        return unknown;
    }

    private Map<TableName, String> origins(Predicate<Table> wanted) {
        Map<TableName, String> origins = new LinkedHashMap<>();
        tables.all().filter(wanted).forEach(table -> origins.put(table.name, table.origin()));
        return origins;
    }

    private static boolean isUnknown(Table table) {
        return !table.isPartition()
                && (table.state == Table.State.OPAQUE
                        || (!table.isRead() && table.state != Table.State.VIEW && table.doubtful));
    }

    private static boolean isGiven(Table table) {
        return table.hasColumns()
                && (table.isRead() || !table.doubtful)
                && !table.isPartition()
                && !table.hasVariableName();
    }

    /** A task may make a table for each run, which no file would declare. Any other variable hides a name that is wanted. */
    private static boolean lacksName(Table table) {
        return table.isRead()
                && !table.isPartition()
                && !table.derived
                && table.hasVariableName()
                && !OF_ONE_RUN.matcher(table.name.name()).find();
    }

    private Stream<String> partitions(Table parent) {
        long number = parent.children.stream()
                .filter(child -> child.isPartition() && tables.has(child))
                .count();
        return number == 0
                ? Stream.empty()
                : Stream.of(parent.origin() + " Left out " + count(number, "partition") + " of " + parent
                        + ": the table stands for them.");
    }
}
