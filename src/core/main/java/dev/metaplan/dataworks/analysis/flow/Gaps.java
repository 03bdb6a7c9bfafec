package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.kind.flow.Intake;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the graph cannot place. The graph has an edge where the files say that data moves. A gap is where they neither say so
 * nor rule it out. Not thread-safe.
 */
public final class Gaps {
    /**
     * A resource that may take some data on.
     *
     * @param via the table under whose name it would; empty if that is the data's own
     * @param isRemote whether all that speaks for it is another data source to the same server
     */
    public record Gap(Address carrier, Position at, String via, boolean isRemote) {}

    private final FlowGraph graph;
    private final HostedTables tables;
    private final Readers readers;
    private final Map<Map.Entry<Address, Position>, Readers.Reader> mappings = new LinkedHashMap<>();
    private final Map<Address, String> sources = new HashMap<>();
    private final List<Intake> undeclared = new ArrayList<>();
    private final Map<String, List<Gap>> readersByHolder = new HashMap<>();
    private final Map<String, List<HostedTables.Table>> twinsByHolder = new HashMap<>();

    public Gaps(FlowGraph graph) {
        this.graph = graph;
        this.tables = new HostedTables(graph);
        for (Resource carrier : Kinds.carriers(graph.estate())) {
            Kinds.edgesOf(carrier).intakes(carrier, graph.estate()).forEach(this::add);
        }
        this.readers = new Readers(List.copyOf(mappings.values()));
    }

    private void add(Intake intake) {
        Hosting hosting = tables.behind(intake.dataSource(), Engine.of(intake.type()));
        sources.put(intake.carrier(), intake.dataSource());
        intake.filter()
                .ifPresent(filter -> mappings.put(
                        Map.entry(intake.carrier(), intake.at()), new Readers.Reader(intake, filter, hosting)));
        intake.undeclared().ifPresent(any -> undeclared.add(intake));
    }

    /** The data sources that any resource names. */
    public Set<String> dataSources() {
        return tables.dataSources();
    }

    /** Those that take something that is not declared. */
    public List<Intake> undeclared() {
        return undeclared;
    }

    /** The data sources that are known to reach an asset, in lower case. */
    public Set<String> dataSourcesAt(Asset asset) {
        return tables.of(asset).map(hosted -> hosted.hosting().dataSources()).orElse(Set.of());
    }

    /** The data sources that may reach the place where an edge ends, in lower case. */
    public Set<String> possibleDataSourcesAfter(Edge edge) {
        String start = edge.from().holder();
        return tables.after(edge).stream()
                .flatMap(hosted -> Stream.concat(
                        Stream.of(hosted),
                        twins(hosted).stream().filter(twin -> !twin.holder().equals(start))))
                .flatMap(hosted -> hosted.hosting().dataSources().stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    /** The declared tables and the starts of lineage that may be the same table as this asset's. */
    public List<Asset> twins(Asset asset) {
        return tables.of(asset).stream()
                .flatMap(hosted -> twins(hosted).stream())
                .map(twin -> new Asset(twin.holder(), ""))
                .toList();
    }

    private List<HostedTables.Table> twins(HostedTables.Table hosted) {
        return twinsByHolder.computeIfAbsent(hosted.holder(), any -> tables.twins(hosted));
    }

    /**
     * What may take data on from an asset, beside its edges.
     *
     * @param followed whether the data is known to be at an asset anyway, so that nothing there is news
     */
    public List<Gap> at(Asset asset, Predicate<Asset> followed) {
        return tables.of(asset).map(hosted -> gaps(hosted, asset, followed)).orElse(List.of());
    }

    /** The same where a hop arrives. */
    public List<Gap> after(Hop hop, Predicate<Asset> followed) {
        Edge edge = hop.edge();
        Predicate<Asset> known =
                followed.or(twin -> twin.holder().equals(edge.from().holder()));
        // A job's destination is no second name for its source, unless a Database says so.
        Predicate<Gap> readsAlike = gap -> sources.containsKey(edge.carrier())
                && sources.get(edge.carrier()).equals(sources.get(gap.carrier()));
        return tables.after(edge).stream()
                .flatMap(hosted -> gaps(hosted, hop.asset(), known).stream()
                        .filter(gap -> !(hosted.hosting().isOpen() && readsAlike.test(gap))))
                .filter(gap -> gap.via().isEmpty() || !gap.carrier().equals(edge.carrier()))
                .toList();
    }

    private List<Gap> gaps(HostedTables.Table hosted, Asset asset, Predicate<Asset> followed) {
        List<Gap> gaps = new ArrayList<>();
        for (HostedTables.Table twin : twins(hosted)) {
            Asset there = new Asset(twin.holder(), "").column(asset.column(), graph.estate());
            if (!followed.test(there)) {
                graph.leaving(there).stream()
                        .filter(edge -> edge.carries(List.of()))
                        .forEach(edge -> gaps.add(new Gap(edge.carrier(), edge.at(), twin.holder(), false)));
                readers(twin).forEach(gap -> gaps.add(new Gap(gap.carrier(), gap.at(), twin.holder(), gap.isRemote())));
            }
        }
        // A Database with no id may seem to hold any schema, but a mapping says which it takes.
        gaps.removeIf(gap -> Stream.ofNullable(mappings.get(Map.entry(gap.carrier(), gap.at())))
                .anyMatch(reader ->
                        !reader.selection().mayTake("Schema", hosted.hosting().schema())));
        gaps.addAll(readers(hosted));
        // What takes the data for certain needs no second mention.
        List<Edge> edges = gaps.isEmpty() ? List.of() : graph.leaving(asset);
        gaps.removeIf(gap -> edges.stream()
                .anyMatch(edge ->
                        edge.carrier().equals(gap.carrier()) && edge.at().equals(gap.at())));
        return gaps;
    }

    private List<Gap> readers(HostedTables.Table hosted) {
        return readersByHolder.computeIfAbsent(
                hosted.holder(), any -> readers.of(hosted).toList());
    }
}
