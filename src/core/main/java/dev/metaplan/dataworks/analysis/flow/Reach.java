package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Something that a walk through the graph comes to: an asset, or what moves data to one.
 *
 * @param hop the first to get there
 */
public record Reach(String address, Hop hop, boolean isCarrier) {
    /** Each once, the nearest first. The assets that the walk began at are left out. */
    public static List<Reach> of(List<Hop> hops, Collection<Asset> origins) {
        Set<String> seen = origins.stream().map(Asset::address).collect(toCollection(HashSet::new));
        List<Reach> reached = new ArrayList<>();
        for (Hop hop : hops) {
            String carrier = hop.edge().carrier().toString();
            if (Kinds.has(hop.edge().carrier(), Capability.MOVES_DATA) && seen.add(carrier)) {
                reached.add(new Reach(carrier, hop, true));
            }
            if (seen.add(hop.asset().address())) {
                reached.add(new Reach(hop.asset().address(), hop, false));
            }
        }
        return reached;
    }

    /** From the origin to what comes just before this. */
    public List<String> pathBefore() {
        List<String> path = hop.path();
        return path.subList(0, path.size() - (isCarrier ? 2 : 1));
    }
}
