package dev.metaplan.dataworks.analysis.diff;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The tables that a change takes away.
 *
 * @param folded their addresses, as a task may spell them in any case
 */
record DroppedTables(Set<String> folded) {

    static DroppedTables between(Stream<Project> then, Stream<Project> now) {
        Set<Address> left = tablesOf(now).collect(toSet());
        return new DroppedTables(tablesOf(then)
                .filter(table -> !left.contains(table))
                .map(Address::folded)
                .collect(toSet()));
    }

    private static Stream<Address> tablesOf(Stream<Project> projects) {
        return projects.flatMap(project -> project.estates().values().stream())
                .flatMap(estate -> Kinds.all(estate, Capability.HOLDS_ROWS).stream())
                .map(Resource::address);
    }

    /** An error for each task that still names one. Validation only has a doubt about these, or none if their Database has gone too. */
    Stream<Finding> usesIn(Project project) {
        List<Finding> uses = project.estates().values().stream()
                .flatMap(Kinds.CODE::undeclared)
                .filter(use -> folded.contains(use.table().folded()))
                .distinct()
                .map(use -> Finding.of(
                                Rule.MISSING_TABLE,
                                use.at(),
                                "No file declares "
                                        + quote(Asset.whole(use.table()).label()) + " any more",
                                "Keep it declared, or change the task first.")
                        .about(use.user().toString()))
                .toList();
        return project.settings().graded(uses).stream().map(finding -> finding.withSeverity(Severity.ERROR));
    }
}
