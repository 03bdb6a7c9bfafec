package dev.metaplan.dataworks.analysis.load;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.List;
import java.util.Map;

/** Two environments that wrote one object would each undo the other's deploys. */
final class SharedTargets {
    private SharedTargets() {}

    static void check(List<Environment> environments, Map<String, Estate> estates, Findings findings) {
        for (int i = 0; i < environments.size(); i++) {
            Environment later = environments.get(i);
            for (Environment earlier : environments.subList(0, i)) {
                if (!later.region().isEmpty()
                        && later.region().equals(earlier.region())
                        && later.account().equals(earlier.account())) {
                    check(earlier, later, estates, findings);
                }
            }
        }
    }

    private static void check(Environment earlier, Environment later, Map<String, Estate> estates, Findings findings) {
        Estate theirs = requireNonNull(estates.get(earlier.name()));
        Estate ours = requireNonNull(estates.get(later.name()));
        boolean sameWorkspace =
                !later.projectId().isEmpty() && later.projectId().equals(earlier.projectId());
        List<Address> shared = Kinds.ALL.stream()
                .filter(kind -> (sameWorkspace || !kind.has(Capability.IN_WORKSPACE))
                        && !theirs.managed(kind.prefix()).isEmpty())
                .flatMap(kind -> ours.managed(kind.prefix()).stream())
                .map(Resource::address)
                .filter(address -> theirs.managedSpec(address).isKnown())
                .toList();
        if (!shared.isEmpty()) {
            findings.add(
                    Rule.SHARED_CATALOG,
                    later.at(),
                    quote(earlier.name()) + " and " + quote(later.name()) + " are both in " + later.region()
                            + " and both manage " + shared.get(0)
                            + (shared.size() > 1 ? " and " + (shared.size() - 1) + " more" : ""),
                    !Kinds.of(shared.get(0)).has(Capability.IN_WORKSPACE)
                            ? "The catalog belongs to the account and region. Set catalog: false on one, or give them different account labels if their accounts differ."
                            : "Give each its own projectId.");
        }
    }
}
