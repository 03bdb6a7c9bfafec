package dev.metaplan.dataworks.model.kind.task;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.script.Flow;
import dev.metaplan.dataworks.sql.script.Reading;
import dev.metaplan.dataworks.sql.script.Write;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a task does to the tables of one estate.
 *
 * @param targets how a batch sync names each table, by id
 * @param asked the ids of the undeclared tables that it looked for
 * @param reader reads the file again for an editor
 */
record TaskFacts(Reading reading, Map<String, Edge.Target> targets, Set<String> asked, TaskReader reader)
        implements Resource.Facts {
    static TaskFacts of(Resource task) {
        return (TaskFacts) task.facts();
    }

    static Reading readingOf(Resource task) {
        return of(task).reading;
    }

    static Stream<Flow> flowsOf(Resource task) {
        return readingOf(task).flows().stream();
    }

    Resource resource(String path) {
        return new Resource(
                new Address(TaskKind.PREFIX, path),
                new Mapping(List.of(), new Span(path, 1, 1, 1, 1, 0, 0, Origin.Plain.FILE)),
                true,
                this);
    }

    /** A column that is only read leads to the task itself. */
    Edge edge(Address task, Flow flow) {
        Edge.Target target = targets.get(flow.table());
        Asset to = flow.table().isEmpty() ? Asset.whole(task) : new Asset(flow.table(), flow.column());
        if (flow.table().startsWith(Write.FILE)) {
            String path = flow.table().substring(Write.FILE.length());
            target = new Edge.Target("(file)", "file", "", path);
            to = Asset.leaf("(file)", path.replaceFirst("^/+", ""));
        }
        Provenance origin = flow.from();
        var from = new Asset(origin.table(), origin.column());
        return new Edge(
                task, flow.at(), from, to, Optional.empty(), Optional.ofNullable(target), origin.how(), origin.masks());
    }

    private Set<Flow> withoutPlaces() {
        return reading.flows().stream()
                .map(flow -> new Flow(flow.from(), flow.table(), flow.column(), Position.NONE))
                .collect(toSet());
    }

    private List<List<String>> stars() {
        return reading.stars().stream().map(Reading.Star::names).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof TaskFacts facts
                        && reading.digest() == facts.reading.digest()
                        && stars().equals(facts.stars())
                        && withoutPlaces().equals(facts.withoutPlaces()));
    }

    @Override
    public int hashCode() {
        return Long.hashCode(reading.digest());
    }
}
