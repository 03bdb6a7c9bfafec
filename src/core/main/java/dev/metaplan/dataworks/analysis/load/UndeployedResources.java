package dev.metaplan.dataworks.analysis.load;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.expand.Layers;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Finds the catalog objects that exist only in environments that deploy no catalog. */
final class UndeployedResources {
    private UndeployedResources() {}

    static List<Sighting> in(Collection<Linker.Linked> environments, List<Blueprint> blueprints) {
        // Environments that have a kind alike share one object for it, so most resources need no look.
        Set<LinkedKinds> deployed = Collections.newSetFromMap(new IdentityHashMap<>());
        environments.stream()
                .filter(Linker.Linked::deploysCatalog)
                .forEach(linked -> deployed.addAll(linked.catalog()));
        List<LinkedKinds.Placed> leftOut = environments.stream()
                .flatMap(linked -> linked.catalog().stream())
                .filter(kind -> !deployed.contains(kind))
                .flatMap(kind -> kind.placed().stream())
                .filter(placed -> placed.resource()
                        .filter(resource -> !resource.external() && !isDeployed(resource.address(), environments))
                        .isPresent())
                .toList();
        if (leftOut.isEmpty()) {
            return List.of();
        }
        // A name may hold a variable, so a declaration that is deployed under another address counts as deployed.
        Set<Position> declarations = environments.stream()
                .flatMap(linked -> linked.estate().managed().stream())
                .map(resource -> resource.spec().at())
                .collect(toCollection(HashSet::new));
        declarations.removeAll(blueprints.stream()
                .flatMap(blueprint -> blueprint.layers().stream())
                .filter(Layers::hasEnvironmentsByItem)
                .map(layers -> layers.own().at())
                .collect(toSet()));
        List<Sighting> found = new ArrayList<>();
        Set<Address> told = new HashSet<>();
        leftOut.forEach(placed -> {
            Resource resource = placed.resource().orElseThrow();
            if (!declarations.contains(resource.spec().at()) && told.add(resource.address())) {
                var findings = new Findings();
                findings.add(
                        Rule.NEVER_DEPLOYED,
                        resource.spec().at(),
                        "No environment deploys this: each one that has it says catalog: false",
                        "Give it an environment that deploys the catalog, or add external: true if someone else keeps it.");
                found.addAll(Sighting.of(
                        findings.about(resource.address().toString()),
                        placed.draft().member()));
            }
        });
        return found;
    }

    private static boolean isDeployed(Address address, Collection<Linker.Linked> environments) {
        return environments.stream()
                .anyMatch(linked -> linked.estate().managedSpec(address).isKnown());
    }
}
