package dev.metaplan.dataworks.analysis.flow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One passage over an edge, with the way that led there. */
public final class Hop {
    private final @Nullable Hop previous;
    private final Point origin;
    private final Edge edge;
    private final Point point;

    Hop(@Nullable Hop previous, Point origin, Edge edge, Point point) {
        this.previous = previous;
        this.origin = origin;
        this.edge = edge;
        this.point = point;
    }

    /** Where the walk began. */
    public Point origin() {
        return origin;
    }

    public Edge edge() {
        return edge;
    }

    /** Where it arrives. */
    public Point point() {
        return point;
    }

    /** Every hop from the origin, this one last. */
    public List<Hop> way() {
        Deque<Hop> way = new ArrayDeque<>();
        for (Hop hop = this; hop != null; hop = hop.previous) {
            way.push(hop);
        }
        return List.copyOf(way);
    }

    /** The addresses from the origin to the point, with the job or lineage between each two. */
    public List<String> path() {
        return Stream.concat(
                        Stream.of(origin.address()),
                        way().stream()
                                .flatMap(hop -> Stream.of(hop.edge.carrier().toString(), hop.point.address())))
                .toList();
    }
}
