package dev.metaplan.dataworks.analysis.diff;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Upstream;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a change does to the modules that depend on this one, and to the tasks that use a table which it takes away. */
public record BrokenConsumers(List<Upstream.Loaded> before, List<Upstream.Loaded> after) {
    /** The errors that they did not have before, and that this project does not waive. */
    public List<Finding> findings(Optional<Project> past, Project head) {
        // Few projects have a task that names an unknown table, and the others are spared a list of all their tables.
        Stream<Finding> ownTasks = head.estates().values().stream()
                        .flatMap(Kinds.CODE::undeclared)
                        .findAny()
                        .isEmpty()
                ? Stream.empty()
                : DroppedTables.between(past.stream(), Stream.of(head)).usesIn(head);
        var dropped = DroppedTables.between(
                before.stream().map(Upstream.Loaded::project), after.stream().map(Upstream.Loaded::project));
        Set<List<Object>> known = before.stream()
                .flatMap(consumer -> errors(consumer, dropped).map(finding -> key(consumer, finding)))
                .collect(toSet());
        return Stream.concat(
                        ownTasks,
                        after.stream()
                                .flatMap(consumer -> errors(consumer, dropped)
                                        .filter(finding -> !known.contains(key(consumer, finding)))))
                .filter(head.settings().conventions().stands())
                .toList();
    }

    /** A waiver that is no longer needed breaks nothing, and an address that both declare is in the middle of a move. */
    private static Stream<Finding> errors(Upstream.Loaded consumer, DroppedTables dropped) {
        Project project = consumer.project();
        return Stream.concat(project.findings().stream(), dropped.usesIn(project))
                .filter(finding -> finding.severity() == Severity.ERROR
                        && (isIn(consumer, finding) || finding.rule() == Rule.FORBIDDEN_FLOW))
                .filter(finding -> finding.rule() != Rule.UNUSED_WAIVER && finding.rule() != Rule.DUPLICATE_ADDRESS)
                .map(finding -> finding.in(consumer.files().coordinates()));
    }

    /** Its data may also reach a forbidden place through a task of one of its dependencies. */
    private static boolean isIn(Upstream.Loaded consumer, Finding finding) {
        return finding.at().module().equals(consumer.files().id());
    }

    /** A message may name lines and numbers that the change moves, and so may a place outside the consumer. */
    private static List<Object> key(Upstream.Loaded consumer, Finding finding) {
        return List.of(
                finding.rule(),
                isIn(consumer, finding) ? finding.at() : finding.at().file(),
                finding.message().replaceAll("\\d+", ""),
                finding.environments());
    }
}
