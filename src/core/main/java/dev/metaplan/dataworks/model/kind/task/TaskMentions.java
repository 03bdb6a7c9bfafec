package dev.metaplan.dataworks.model.kind.task;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Mention;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one task again for an editor, and adds the tables that could stand at the cursor. */
final class TaskMentions {
    private static final Estate.Grouping CREATING = new Estate.Grouping(
            TaskKind.PREFIX, task -> TaskFacts.readingOf(task).created().isEmpty() ? List.of() : List.of(""));
    private static final Pattern QUALIFIED = Pattern.compile("\\.[`\"]?[\\p{L}\\p{N}_]*" + Mentions.CURSOR);

    private TaskMentions() {}

    static void read(Resource task, SourceFile file, Estate estate, Mentions mentions) {
        // The text may name tables that the task did not ask for when it was last read.
        Map<String, Stored.Layout> created = new TreeMap<>();
        estate.where(CREATING, "").stream()
                .filter(other -> !other.address().equals(task.address()))
                .forEach(other -> created.putAll(TaskFacts.readingOf(other).created()));
        TaskReader reader = TaskFacts.of(task).reader();
        created.putAll(reader.created());
        Resource again = reader.knowing(Map.copyOf(created)).read(file, estate, mentions);
        created.putAll(TaskFacts.readingOf(again).created());
        for (Mention mention : mentions.list()) {
            if (mention.role() == Mention.Role.USE
                    && mention.target() instanceof Mention.Addressed target
                    && target.column().isEmpty()) {
                Address table = Address.parse(target.holder());
                mentions.offer(
                        table.name(),
                        () -> Stream.concat(
                                tablesBeside(table, created.keySet(), estate), databasesBeside(table, file, estate)));
            }
        }
    }

    private static Stream<Option> databasesBeside(Address table, SourceFile file, Estate estate) {
        return file.isJson() || QUALIFIED.matcher(file.text()).find()
                ? Stream.empty()
                : declared(Catalog.databaseOf(table), estate);
    }

    /** All that share its scope. */
    private static Stream<Option> declared(Address one, Estate estate) {
        return estate.within(one.prefix(), one.scope()).stream()
                .map(other -> Estate.option(other.address().name(), other));
    }

    private static Stream<Option> tablesBeside(Address table, Set<String> created, Estate estate) {
        return Stream.concat(
                declared(table, estate),
                created.stream()
                        .map(Address::parse)
                        .filter(other -> other.scope().equals(table.scope()))
                        .map(other -> new Option(other.name(), Option.Sort.RESOURCE, "")));
    }
}
