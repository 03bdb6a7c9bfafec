package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A table as a task finds it.
 *
 * @param id the same for every spelling of its name
 * @param label how a message names it
 */
public record Stored(String id, String label, boolean declared, Layout layout) {
    /** The columns in the order of a star, and which of them are partitions. It has none if they are not known. */
    public record Layout(List<Column> columns, List<String> partitions, boolean isView) {
        public static final Layout UNKNOWN = new Layout(List.of(), List.of());

        public Layout(List<Column> columns, List<String> partitions) {
            this(columns, partitions, false);
        }

        /** With no types and no partitions. */
        public static Layout named(List<String> names) {
            return new Layout(names.stream().map(name -> new Column(name, "")).toList(), List.of());
        }

        public Layout asView(boolean view) {
            return new Layout(columns, partitions, view);
        }

        public static Layout of(List<Column> columns, List<String> partitions, Grammar grammar) {
            // Spark leaves them where they were defined, in the formats that it has today.
            if (partitions.isEmpty() || !grammar.has(Trait.PARTITION_COLUMNS) || grammar.has(Trait.CATALOGS)) {
                return new Layout(columns, partitions);
            }
            Comparator<Column> order = Comparator.comparingInt(column -> partitions.indexOf(column.name()));
            return new Layout(columns.stream().sorted(order).toList(), partitions);
        }

        /** Of a table that is made from a query. */
        static Layout of(Relation result, List<String> partitions, Grammar grammar) {
            List<Output> values = result.fields();
            if (values.stream().anyMatch(value -> !value.isNamed() && value.naming() != Output.Naming.DERIVED)) {
                return UNKNOWN;
            }
            List<Column> columns = new ArrayList<>();
            for (Output value : values) {
                Optional<String> otherName = value.isNamed() ? Optional.empty() : Optional.of(value.name());
                columns.add(new Column(value.storedName(columns.size(), grammar), value.type(), otherName, false));
            }
            return of(columns, partitions, grammar);
        }

        public boolean isKnown() {
            return !columns.isEmpty();
        }

        public List<String> names() {
            return columns.stream().map(Column::name).toList();
        }

        /** Says which names were gained and lost, each after its verb. Empty if they only differ in order. */
        public static String difference(List<String> before, List<String> after, String gains, String loses, int most) {
            return Stream.concat(onlyIn(after, before, gains, most), onlyIn(before, after, loses, most))
                    .collect(joining(", and "));
        }

        private static Stream<String> onlyIn(List<String> names, List<String> others, String verb, int most) {
            List<String> odd = names.stream()
                    .filter(Predicate.not(Set.copyOf(others)::contains))
                    .map(Wording::quote)
                    .toList();
            return odd.isEmpty() ? Stream.empty() : Stream.of(verb + " " + Wording.some(odd, most));
        }
    }

    /**
     * The type is empty where it is not known.
     *
     * @param otherName present for an expression with no alias, which engines name in different ways
     */
    public record Column(String name, String type, Optional<String> otherName, boolean generated) {
        public Column(String name, String type) {
            this(name, type, Optional.empty(), false);
        }

        Output read(String table, Grammar grammar, Position at) {
            String known = otherName.orElse(name);
            Output.Naming naming = otherName.isEmpty() ? Output.Naming.STORED : Output.Naming.DERIVED;
            return new Output(known, grammar.key(known), naming, Set.of(new Provenance(table, name)), type, at);
        }
    }

    Relation relation(Grammar grammar, Position at) {
        Stream<Output> fields = layout.columns().stream().map(column -> column.read(id, grammar, at));
        return new Relation(
                layout.isKnown() ? fields.toList() : List.of(Output.many(Set.of(new Provenance(id, "")), at)));
    }
}
