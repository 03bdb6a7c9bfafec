package dev.metaplan.dataworks.analysis.flow;

import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One passage over an edge, with the way that led there. */
public final class Hop {
    private final @Nullable Hop previous;
    private final Asset origin;
    private final Edge edge;
    private final Asset asset;

    Hop(@Nullable Hop previous, Asset origin, Edge edge, Asset asset) {
        this.previous = previous;
        this.origin = origin;
        this.edge = edge;
        this.asset = asset;
    }

    /** Where the walk began. */
    public Asset origin() {
        return origin;
    }

    public Edge edge() {
        return edge;
    }

    /** Where it arrives. */
    public Asset asset() {
        return asset;
    }

    /** Every hop from the origin, this one last. */
    public List<Hop> way() {
        Deque<Hop> way = new ArrayDeque<>();
        for (Hop hop = this; hop != null; hop = hop.previous) {
            way.push(hop);
        }
        return List.copyOf(way);
    }

    /** The addresses from the origin to the asset, with the job or lineage between each two. */
    public List<String> path() {
        return Stream.concat(
                        Stream.of(origin.address()),
                        way().stream()
                                .flatMap(hop -> Stream.of(hop.edge.carrier().toString(), hop.asset.address())))
                .toList();
    }
}
