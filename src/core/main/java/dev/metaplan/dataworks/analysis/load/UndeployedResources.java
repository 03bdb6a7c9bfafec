package dev.metaplan.dataworks.analysis.load;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.expand.Layers;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the catalog objects that exist only in environments that deploy no catalog. */
final class UndeployedResources {
    private UndeployedResources() {}

    static List<Sighting> in(Collection<Linker.Linked> environments, List<Blueprint> blueprints) {
        if (environments.stream().allMatch(linked -> linked.leftOut().isEmpty())) {
            return List.of();
        }
        // A name may hold a variable, so a declaration that is deployed under another address counts as deployed.
        Set<Position> declarations = new HashSet<>();
        Set<Address> addresses = new HashSet<>();
        environments.stream()
                .flatMap(linked -> linked.estate().all().stream())
                .filter(resource -> !resource.external())
                .forEach(resource -> {
                    declarations.add(resource.spec().at());
                    addresses.add(resource.address());
                });
        declarations.removeAll(blueprints.stream()
                .flatMap(blueprint -> blueprint.layers().stream())
                .filter(Layers::hasEnvironmentsByItem)
                .map(layers -> layers.own().at())
                .collect(toSet()));
        List<Sighting> found = new ArrayList<>();
        environments.stream().flatMap(linked -> linked.leftOut().stream()).forEach(placed -> {
            Resource resource = placed.resource().orElseThrow();
            if (!declarations.contains(resource.spec().at()) && addresses.add(resource.address())) {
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
}
