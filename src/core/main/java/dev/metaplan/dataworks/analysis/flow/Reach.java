package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Something that a walk through the graph comes to: a point, or a job on the way to one.
 *
 * @param hop the first to get there
 */
public record Reach(String address, Hop hop, boolean isJob) {
    /** Each once, the nearest first. The points that the walk began at are left out. */
    public static List<Reach> of(List<Hop> hops, Collection<Point> origins) {
        Set<String> seen = origins.stream().map(Point::address).collect(toCollection(HashSet::new));
        List<Reach> reached = new ArrayList<>();
        for (Hop hop : hops) {
            String carrier = hop.edge().carrier().toString();
            if (hop.edge() instanceof Edge.Synced && seen.add(carrier)) {
                reached.add(new Reach(carrier, hop, true));
            }
            if (seen.add(hop.point().address())) {
                reached.add(new Reach(hop.point().address(), hop, false));
            }
        }
        return reached;
    }

    /** From the origin to what comes just before this. */
    public List<String> pathBefore() {
        List<String> path = hop.path();
        return path.subList(0, path.size() - (isJob ? 2 : 1));
    }
}
