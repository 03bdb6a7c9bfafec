package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.preview.Engine;
import dev.metaplan.dataworks.model.kind.preview.Preview;
import dev.metaplan.dataworks.model.kind.preview.Selection;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the graph cannot place. The graph has an edge where the files say that data moves. A gap is where they neither say so
 * nor rule it out. Not thread-safe.
 */
public final class Gaps {
    /**
     * A job or lineage that may take some data on.
     *
     * @param via the table under whose name it would; empty if that is the data's own
     * @param isRemote whether all that speaks for it is another data source to the same server
     */
    public record Gap(Address carrier, Position at, String via, boolean isRemote) {}

    /** A table mapping that takes something that is not declared. The name is empty if none of its tables is. */
    public record Undeclared(Address job, Position at, String source, String name) {}

    private final FlowGraph graph;
    private final Sites sites;
    private final Readers readers;
    private final Map<Map.Entry<Address, Position>, Readers.Reader> mappings = new LinkedHashMap<>();
    private final List<Undeclared> undeclared = new ArrayList<>();
    private final Map<String, List<Gap>> readersByHolder = new HashMap<>();
    private final Map<String, List<Sites.Site>> twinsByHolder = new HashMap<>();

    public Gaps(FlowGraph graph) {
        this.graph = graph;
        this.sites = new Sites(graph);
        graph.estate().all(JobKind.PREFIX).forEach(this::add);
        this.readers = new Readers(List.copyOf(mappings.values()));
    }

    private void add(Resource job) {
        var spec = new JobSpec(job.spec());
        Home home = sites.behind(spec.source(), Engine.of(spec.sourceType().text()));
        Set<Position> followed = Preview.of(job, graph.estate()).landings().stream()
                .map(landing -> landing.mapping().at())
                .collect(toSet());
        int before = undeclared.size();
        for (MappingSpec mapping : spec.mappings()) {
            Optional<Selection> selection = Selection.of(mapping, new Findings());
            selection.ifPresent(chosen -> mappings.put(
                    Map.entry(job.address(), mapping.at()),
                    new Readers.Reader(job.address(), mapping.at(), chosen, spec.source(), home)));
            // A source with no declared table at all is one cause, however many mappings read it.
            Optional<String> missing = followed.contains(mapping.at())
                    ? selection.flatMap(chosen -> chosen.undeclared(spec.source(), graph.estate()))
                    : Optional.of("")
                            .filter(any -> mapping.isKnown() && (!followed.isEmpty() || undeclared.size() == before));
            missing.ifPresent(name -> undeclared.add(new Undeclared(job.address(), mapping.at(), spec.source(), name)));
        }
    }

    public List<Undeclared> undeclared() {
        return undeclared;
    }

    /** The data sources that are known to reach a point, in lower case. */
    public Set<String> dataSourcesAt(Point point) {
        return sites.of(point).map(site -> site.home().dataSources()).orElse(Set.of());
    }

    /** The data sources that may reach the place where an edge ends, in lower case. */
    public Set<String> possibleDataSourcesAfter(Edge edge) {
        return sites.after(edge).stream()
                .flatMap(site -> Stream.concat(
                        Stream.of(site),
                        twins(site).stream()
                                .filter(twin ->
                                        !twin.holder().equals(edge.from().holder()))))
                .flatMap(site -> site.home().dataSources().stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    /** The declared tables and the starts of lineage that may be the same table as this point's. */
    public List<Point> twins(Point point) {
        return sites.of(point).stream()
                .flatMap(site -> twins(site).stream())
                .map(twin -> new Point(twin.holder(), ""))
                .toList();
    }

    private List<Sites.Site> twins(Sites.Site site) {
        return twinsByHolder.computeIfAbsent(site.holder(), any -> sites.twins(site));
    }

    /**
     * What may take data on from a point, beside its edges.
     *
     * @param followed whether the data is known to be at a point anyway, so that nothing there is news
     */
    public List<Gap> at(Point point, Predicate<Point> followed) {
        return sites.of(point).map(site -> gaps(site, point, followed)).orElse(List.of());
    }

    /** The same where a hop arrives. */
    public List<Gap> after(Hop hop, Predicate<Point> followed) {
        Edge edge = hop.edge();
        return sites.after(edge).stream()
                .flatMap(site ->
                        gaps(
                                        site,
                                        hop.point(),
                                        followed.or(twin ->
                                                twin.holder().equals(edge.from().holder())))
                                .stream()
                                // A job's destination is no second name for its source, unless a Database says so.
                                .filter(gap -> !(edge instanceof Edge.Synced
                                        && site.home().isOpen()
                                        && sourceOf(gap.carrier()).equals(sourceOf(edge.carrier())))))
                .filter(gap -> gap.via().isEmpty() || !gap.carrier().equals(edge.carrier()))
                .toList();
    }

    private Optional<String> sourceOf(Address carrier) {
        return graph.estate().find(carrier).map(job -> new JobSpec(job.spec()).source());
    }

    private List<Gap> gaps(Sites.Site site, Point point, Predicate<Point> followed) {
        List<Gap> gaps = new ArrayList<>();
        for (Sites.Site twin : twins(site)) {
            Point there = new Point(twin.holder(), "").column(point.column(), graph.estate());
            if (!followed.test(there)) {
                graph.leaving(there)
                        .forEach(edge -> gaps.add(new Gap(edge.carrier(), edge.at(), twin.holder(), false)));
                readers(twin).forEach(gap -> gaps.add(new Gap(gap.carrier(), gap.at(), twin.holder(), gap.isRemote())));
            }
        }
        // A Database with no id may seem to hold any schema, but a mapping says which it takes.
        gaps.removeIf(gap -> Stream.ofNullable(mappings.get(Map.entry(gap.carrier(), gap.at())))
                .anyMatch(reader ->
                        !reader.selection().mayTake("Schema", site.home().schema())));
        gaps.addAll(readers(site));
        // What takes the data for certain needs no second mention.
        List<Edge> edges = gaps.isEmpty() ? List.of() : graph.leaving(point);
        gaps.removeIf(gap -> edges.stream()
                .anyMatch(edge ->
                        edge.carrier().equals(gap.carrier()) && edge.at().equals(gap.at())));
        return gaps;
    }

    private List<Gap> readers(Sites.Site site) {
        return readersByHolder.computeIfAbsent(
                site.holder(),
                any -> readers.of(site)
                        .map(match ->
                                new Gap(match.reader().job(), match.reader().at(), "", match.isRemote()))
                        .toList());
    }
}
