package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.expand.Combination;
import dev.metaplan.dataworks.text.finding.Finding;
import java.util.List;
import java.util.Optional;

/**
 * A finding in one environment, before it is merged with others of its cause.
 *
 * @param member present if a template or a forEach made the resource that it is about
 */
record Sighting(Finding finding, Optional<Draft.Member> member) {
    static List<Sighting> of(List<Finding> findings, Optional<Draft.Member> member) {
        return findings.isEmpty()
                ? List.of()
                : findings.stream()
                        .distinct()
                        .map(finding -> new Sighting(finding, member))
                        .toList();
    }

    /** The resource's address or, where a mistake hides that, what tells it from the others. */
    String subject() {
        String address = finding.address();
        return address != null
                ? address
                : member.map(made -> made.combination().map(Combination::label).orElseGet(made.declaration()::toString))
                        .orElse("");
    }
}
