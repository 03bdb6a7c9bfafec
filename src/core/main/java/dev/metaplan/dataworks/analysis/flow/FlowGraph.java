package dev.metaplan.dataworks.analysis.flow;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.HasEdges;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edges of one estate, whatever kinds they come from. A part is built when it is first asked about. Not thread-safe. */
public final class FlowGraph {
    private final Estate estate;
    private final Map<Address, List<Edge>> byCarrier = new HashMap<>();
    private final Set<List<String>> reachedGroups = new HashSet<>();
    private final Index leaving = new Index(Edge::from);
    private final Index arriving = new Index(Edge::to);
    private final Set<Address> arrived = new HashSet<>();
    private final Set<Kind> arrivedKinds = new HashSet<>();

    /** Edges by one of their ends. */
    private static final class Index {
        private final Map<String, List<Edge>> byHolder = new HashMap<>();
        private final Map<Asset, List<Edge>> byAsset = new HashMap<>();

        private final Function<Edge, Asset> end;

        Index(Function<Edge, Asset> end) {
            this.end = end;
        }

        void add(Edge edge) {
            Asset folded = end.apply(edge).folded();
            byHolder.computeIfAbsent(folded.holder(), any -> new ArrayList<>(1)).add(edge);
            byAsset.computeIfAbsent(folded, any -> new ArrayList<>(1)).add(edge);
        }

        /** An edge at a table counts for each of its columns, and one at a column for its table. */
        List<Edge> at(Asset asset) {
            Asset folded = asset.folded();
            List<Edge> edges = new ArrayList<>(
                    asset.isWhole()
                            ? byHolder.getOrDefault(folded.holder(), List.of())
                            : byAsset.getOrDefault(folded.whole(), List.of()));
            edges.addAll(asset.isWhole() ? List.of() : byAsset.getOrDefault(folded, List.of()));
            // So that no answer depends on the order of the files.
            edges.sort(comparing(Edge::carrier));
            return edges;
        }
    }

    public FlowGraph(Estate estate) {
        this.estate = estate;
        namedCarriers().forEach(this::edgesOf);
    }

    private Stream<Address> namedCarriers() {
        return Kinds.carriers(estate).stream()
                .map(Resource::address)
                .filter(carrier -> !(Kinds.of(carrier) instanceof HasEdges.OnDemand));
    }

    public Estate estate() {
        return estate;
    }

    public Stream<Edge> edges() {
        return Kinds.carriers(estate).stream().flatMap(carrier -> edgesOf(carrier.address()).stream());
    }

    /** The whole graph for another tool: one edge for each pair of columns, and none for a table that is only a step on the way. */
    public static Stream<Edge> betweenEnds(Estate estate) {
        return Kinds.ALL.stream()
                .flatMap(kind -> HasEdges.of(kind).betweenEnds(estate.all(kind.prefix()), estate))
                .flatMap(edge -> edge.byColumn(estate));
    }

    /** Empty for what moves no data, and for what reads nothing that is declared. */
    public List<Edge> edgesOf(Address carrier) {
        Resource resource = estate.find(carrier).orElse(null);
        if (resource == null || !(Kinds.of(carrier) instanceof HasEdges kind)) {
            return List.of();
        }
        return byCarrier.computeIfAbsent(carrier, any -> {
            List<Edge> edges = estate.derive(Edge.class, resource.spec(), known -> kind.edges(resource, known));
            edges.forEach(leaving::add);
            return edges;
        });
    }

    /** The starts that an edge names by itself, as lineage does. No file need declare them. */
    public Stream<Asset> namedStarts() {
        return Stream.concat(
                namedCarriers()
                        .flatMap(carrier -> edgesOf(carrier).stream())
                        .filter(edge -> edge.names().isEmpty())
                        .map(Edge::from),
                Kinds.carriers(estate).stream()
                        .flatMap(carrier -> Kinds.edgesOf(carrier).undeclaredStarts(carrier, estate).stream()));
    }

    public List<Edge> leaving(Asset asset) {
        for (Kind kind : Kinds.ALL) {
            if (kind instanceof HasEdges.OnDemand readers
                    && !estate.all(kind.prefix()).isEmpty()) {
                readers.groupOf(asset, estate)
                        .filter(group -> reachedGroups.add(List.of(kind.prefix(), group)))
                        .ifPresent(
                                group -> readers.mayRead(group, estate).forEach(reader -> edgesOf(reader.address())));
            }
        }
        return leaving.at(asset);
    }

    public List<Edge> arriving(Asset asset) {
        for (Kind kind : Kinds.ALL) {
            Optional<List<Resource>> writers =
                    kind instanceof HasEdges.OnDemand lazy ? lazy.mayWrite(asset, estate) : Optional.empty();
            for (Resource writer : writers.orElseGet(
                    () -> kind instanceof HasEdges && arrivedKinds.add(kind) ? estate.all(kind.prefix()) : List.of())) {
                if (arrived.add(writer.address())) {
                    edgesOf(writer.address()).forEach(arriving::add);
                }
            }
        }
        return arriving.at(asset);
    }

    /** What moves data out of a table, or out of any table of a database. */
    public Set<Address> readers(Address address) {
        List<Asset> tables = new Labels(estate).assetsOf(address);
        return tables.stream()
                .flatMap(table -> leaving(table).stream())
                .map(Edge::carrier)
                .filter(carrier -> Kinds.has(carrier, Capability.MOVES_DATA))
                .collect(toCollection(TreeSet::new));
    }

    /** Every asset that an edge starts or ends at. */
    public Stream<Asset> ends() {
        return edges().flatMap(edge -> Stream.of(edge.from(), edge.to())).distinct();
    }

    /** Each passage over an edge that data from these assets takes, the nearest first. An asset is left only once, so cycles end. */
    public List<Hop> downstream(Collection<Asset> origins) {
        return downstream(origins, (edge, from, to) -> true);
    }

    /** Whether a walk takes an edge, from the asset where it stands to another. */
    public interface Passage {
        boolean isOpen(Edge edge, Asset from, Asset to);
    }

    /** The same over some of the edges. */
    public List<Hop> downstream(Collection<Asset> origins, Passage passage) {
        return walk(
                origins,
                this::leaving,
                (edge, asset) -> edge.forward(asset, estate).stream()
                        .filter(next -> passage.isOpen(edge, asset, next))
                        .toList());
    }

    public List<Hop> upstream(Collection<Asset> origins) {
        return walk(origins, this::arriving, (edge, asset) -> edge.backward(asset, estate));
    }

    private static List<Hop> walk(
            Collection<Asset> origins, Function<Asset, List<Edge>> edges, BiFunction<Edge, Asset, List<Asset>> cross) {
        Set<Asset> left = new HashSet<>();
        List<Hop> hops = new ArrayList<>();
        BiConsumer<@Nullable Hop, Asset> leave = (last, asset) -> {
            Asset origin = last == null ? asset : last.origin();
            for (Edge edge : left.add(asset.folded()) ? edges.apply(asset) : List.<Edge>of()) {
                cross.apply(edge, asset).forEach(next -> hops.add(new Hop(last, origin, edge, next)));
            }
        };
        origins.forEach(origin -> leave.accept(null, origin));
        for (int i = 0; i < hops.size(); i++) {
            leave.accept(hops.get(i), hops.get(i).asset());
        }
        return hops;
    }
}
