package dev.metaplan.dataworks.sql.query;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the column that a name means, and reports it where there is none or more than one. */
record NameResolver(Trace trace) {
    private static final int TABLES_NAMED = 3;

    /** A quiet look-up reports nothing. The field has no origins if nothing is found. */
    Output resolve(List<Word> parts, NameScope scope, boolean quiet) {
        ColumnMentions.offer(parts, scope, trace);
        List<Output> possible = new ArrayList<>(0);
        for (NameScope level = scope; level != null; level = level.outer()) {
            trace.spend(level.tables().size());
            // The longest qualifier comes first. What follows the column are fields of a struct.
            for (int column = Math.min(parts.size() - 1, 3); column >= 0; column--) {
                Word name = parts.get(column);
                List<Relation> relations =
                        column == 0 ? List.of(level.visible()) : level.tablesNamed(parts.subList(0, column));
                List<Output> found = relations.size() == 1
                        ? relations.get(0).named(name.key())
                        : relations.stream()
                                .flatMap(relation -> relation.named(name.key()).stream())
                                .toList();
                if (!found.isEmpty()) {
                    if (!quiet && found.size() > 1 && relations.size() == 1) {
                        checkSingle(name, found, column == 0 ? level : NameScope.NONE);
                    }
                    possible.addAll(found);
                    return field(parts, possible, column < parts.size() - 1);
                } else if (column > 0
                        || parts.size() == 1
                        || scope.table(parts.subList(0, 1)).isEmpty()) {
                    for (Relation relation : relations) {
                        trace.spend(relation.fields().size());
                        possible.addAll(relation.possiblyNamed(name));
                    }
                }
                if (column > 0 && !possible.isEmpty() && !relations.isEmpty()) {
                    return field(parts, possible, column < parts.size() - 1);
                }
            }
        }
        // In PostgreSQL a table's name is its whole row.
        if (parts.size() == 1 && trace.grammar.has(Trait.POSTGRES_KEYS)) {
            Optional<Relation> row = scope.table(parts);
            if (row.isPresent()) {
                return field(parts, row.get().fields(), true);
            }
        }
        if (possible.isEmpty() && !quiet && parts.stream().noneMatch(Word::isVariable)) {
            reportMissing(parts, scope);
        }
        return field(parts, quiet && parts.size() == 1 ? List.of() : possible, false);
    }

    private Output field(List<Word> parts, List<Output> found, boolean isPart) {
        ColumnMentions.tell(parts, found, trace.findings.mentions());
        Word last = Word.last(parts);
        Position at = Word.at(parts);
        Set<Provenance> origins = Relation.originsOf(found);
        trace.spend(found.size() + origins.size());
        for (Output field : found) {
            if (field.naming() == Output.Naming.STORED || field.isMany()) {
                trace.use(field.origins(), How.READ, at);
            }
        }
        String type = isPart || found.size() != 1 ? "" : found.get(0).type();
        return new Output(
                last.text(),
                last.key(),
                Output.Naming.GIVEN,
                isPart ? Provenance.transformed(origins) : origins,
                type,
                at);
    }

    /** A query may select one column twice. */
    private void checkSingle(Word name, List<Output> found, NameScope level) {
        List<NameScope.Binding> holders = level.tables().stream()
                .filter(table -> !table.relation().named(name.key()).isEmpty())
                .toList();
        if (holders.size() > 1) {
            String message =
                    quote(name.text()) + " is a column of " + String.join(" and of ", labels(holders.subList(0, 2)));
            trace.findings.add(Rule.AMBIGUOUS_COLUMN, name.at(), message, "Put the table's name or alias before it.");
        } else if (found.stream()
                .anyMatch(field -> !field.origins().equals(found.get(0).origins()))) {
            trace.findings.add(
                    Rule.AMBIGUOUS_COLUMN,
                    name.at(),
                    "More than one column is called " + quote(name.text()),
                    "Give them different aliases where they are selected.");
        }
    }

    private void reportMissing(List<Word> parts, NameScope scope) {
        List<NameScope.Binding> tables =
                scope.levels().flatMap(NameScope::named).toList();
        List<Word> qualifier = parts.subList(0, parts.size() - 1);
        if (qualifier.isEmpty()) {
            String sentence = tables.size() == 1
                    ? labels(tables).get(0) + " has no column "
                    : tables.isEmpty()
                            ? "No table here has a column "
                            : "None of " + Wording.some(labels(tables), TABLES_NAMED) + " has a column ";
            Stream<Output> choices = scope.levels().flatMap(level -> level.visible().fields().stream());
            missing(Word.last(parts), sentence, choices.toList());
            return;
        }
        Optional<Relation> table = scope.table(qualifier).or(() -> scope.table(parts.subList(0, 1)));
        if (table.isPresent()) {
            missing(
                    Word.last(parts),
                    quote(Word.dotted(qualifier)) + " has no column ",
                    table.get().fields());
            return;
        }
        List<String> names =
                tables.stream().map(known -> Word.last(known.name()).text()).toList();
        trace.findings.add(
                Rule.MISSING_COLUMN,
                Word.at(qualifier),
                "No table or column here is called " + quote(Word.dotted(qualifier)),
                names.isEmpty()
                        ? "Add the table under FROM."
                        : Wording.oneOf(Word.last(qualifier).text(), names));
    }

    /** The sentence ends with the name. */
    void missing(Word name, String sentence, List<Output> choices) {
        // The search for a similar name is costly.
        trace.spend(100 + 20L * choices.size());
        trace.missing(
                name,
                sentence,
                choices.stream().filter(Output::isNamed).map(Output::name).toList());
    }

    private static List<String> labels(List<NameScope.Binding> tables) {
        return tables.stream()
                .map(table -> table.name().isEmpty() ? "a subquery" : quote(Word.dotted(table.name())))
                .distinct()
                .toList();
    }
}
