package dev.metaplan.dataworks.sql.query;

import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.text.finding.Mention;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Option;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Tells an editor which stored columns a name in a query means, and which names could stand there. */
final class ColumnMentions {
    private ColumnMentions() {}

    /** A name leads through subqueries and WITH to the stored columns that its value comes from. */
    static void tell(List<Word> parts, List<Output> found, Mentions mentions) {
        for (Output field : mentions.isOn() ? found : List.<Output>of()) {
            // Fields of a struct may follow the column.
            Word name = parts.stream()
                    .filter(part -> part.key().equals(field.key()))
                    .reduce((first, later) -> later)
                    .orElse(Word.last(parts));
            for (Provenance origin : field.origins()) {
                boolean isItself =
                        origin.how() == How.IDENTITY && !origin.column().isEmpty();
                Mention.Role role = isItself ? Mention.Role.USE : Mention.Role.COMPUTED;
                mentions.add(name.at(), origin.table(), origin.column(), role);
            }
        }
    }

    static void offer(List<Word> parts, NameScope scope, Trace trace) {
        trace.findings.mentions().offer(Word.last(parts).text(), () -> options(parts, scope, trace));
    }

    /** The WITH queries that could stand where a table is named. */
    static void offerQueries(Word typed, Collection<Map<String, Relation>> definitions, Trace trace) {
        Supplier<Stream<Option>> options = () ->
                definitions.stream().flatMap(level -> level.keySet().stream()).map(name -> table(name, typed, trace));
        trace.findings.mentions().offer(typed.text(), options);
    }

    private static Stream<Option> options(List<Word> parts, NameScope scope, Trace trace) {
        Word last = Word.last(parts);
        if (parts.size() > 1) {
            return scope.table(parts.subList(0, parts.size() - 1)).stream()
                    .flatMap(table -> columns(table, last, trace));
        }
        return scope.levels()
                .flatMap(level -> Stream.concat(
                        columns(level.visible(), last, trace),
                        level.named().map(table -> table(Word.last(table.name()).text(), last, trace))));
    }

    private static Option table(String name, Word typed, Trace trace) {
        return typed.option(name, Option.Sort.VARIABLE, "", trace.grammar);
    }

    private static Stream<Option> columns(Relation table, Word typed, Trace trace) {
        return table.fields().stream()
                .filter(Output::isNamed)
                .map(field -> typed.option(field.name(), Option.Sort.COLUMN, field.type(), trace.grammar));
    }
}
