package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One passage over an edge, with the way that led there.
 *
 * @param origin where the walk began
 * @param asset where it arrives
 */
public record Hop(@Nullable Hop previous, Asset origin, Edge edge, Asset asset) {
    /** Every hop from the origin, this one last. */
    public List<Hop> way() {
        Deque<Hop> way = new ArrayDeque<>();
        for (Hop hop = this; hop != null; hop = hop.previous) {
            way.push(hop);
        }
        return List.copyOf(way);
    }

    /** The asset that it leaves. */
    public Asset start() {
        return previous == null ? origin : previous.asset;
    }

    /** The path for people, with the file and line of each step. */
    public String told() {
        return origin.address()
                + way().stream()
                        .map(hop -> " -> " + step(hop.edge) + " -> " + hop.asset.address())
                        .collect(joining());
    }

    private static String step(Edge edge) {
        Position at = edge.at();
        return edge.carrier()
                + (at.equals(Position.NONE)
                        ? ""
                        : edge.carrier().path().equals(at.file())
                                ? ":" + at.line()
                                : " (" + at.file() + ":" + at.line() + ")");
    }

    /** The addresses from the origin to the asset, with the carrier between each two. */
    public List<String> path() {
        return Stream.concat(
                        Stream.of(origin.address()),
                        way().stream()
                                .flatMap(hop -> Stream.of(hop.edge.carrier().toString(), hop.asset.address())))
                .toList();
    }
}
