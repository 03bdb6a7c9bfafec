package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.finding.Wording.count;
import static dev.metaplan.dataworks.finding.Wording.quote;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What the scripts have left so far: the tables, and what there is to say. */
final class Outcome {
    final Tables tables = new Tables();
    private final List<Remark> notes = new ArrayList<>();
    private final Set<String> problems = new LinkedHashSet<>();

    /** Most are about a table, and do not apply once it is dropped. */
    private record Remark(String text, BooleanSupplier applies) {}

    void note(String text, BooleanSupplier applies) {
        notes.add(new Remark(text, applies));
    }

    void problem(String text) {
        problems.add(text);
    }

    SqlSchema schema() {
        List<SqlTable> given =
                tables.all().filter(Outcome::isGiven).map(Table::result).toList();
        tables.all()
                .filter(Outcome::lacksName)
                .forEach(table -> problem(table.origin() + " Cannot read CREATE TABLE " + quote(table.name.name())
                        + ": its name holds a variable."));
        // A file may still have a former name, and is no less wanted for that.
        List<TableName> leftOut = tables.all()
                .filter(table -> !isGiven(table))
                .flatMap(table -> Stream.concat(
                        Stream.of(table.name),
                        table.formerNames.stream()
                                .filter(name -> tables.find(name, false).isEmpty())))
                .filter(name -> !Scope.isVariable(name.name()))
                .distinct()
                .toList();
        List<String> said = Stream.concat(
                        notes.stream()
                                .filter(note -> note.applies().getAsBoolean())
                                .map(Remark::text),
                        tables.all().flatMap(this::partitions))
                .distinct()
                .toList();
        return new SqlSchema(given, leftOut, tables.databases(), said, List.copyOf(problems));
    }

    private static boolean isGiven(Table table) {
        return table.isRead() && !table.isPartition() && !Scope.isVariable(table.name.name());
    }

    private static boolean lacksName(Table table) {
        return (table.isRead() || table.state == Table.State.OPAQUE)
                && !table.isPartition()
                && Scope.isVariable(table.name.name());
    }

    private Stream<String> partitions(Table parent) {
        long number = parent.children.stream()
                .filter(child -> child.isPartition() && tables.has(child))
                .count();
        return number == 0
                ? Stream.empty()
                : Stream.of(parent.origin() + " Left out " + count(number, "partition") + " of "
                        + quote(parent.name.name()) + ": the table stands for them.");
    }
}
