package dev.metaplan.dataworks.flow;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.preview.Engine;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.kind.preview.Selection;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.JobSpec;
import dev.metaplan.dataworks.spec.MappingSpec;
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

    private record Reader(Address job, Position at, Selection selection) {}

    /** The mappings that read one data source, by the names that they spell out. */
    private record Source(String name, Home home, Map<String, List<Reader>> readers) {}

    private static final String ANY_NAME = "";
    private static final String SOME_DATABASE = "database";

    private final FlowGraph graph;
    private final Sites sites;
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final Map<String, Set<String>> sourcesByWay = new HashMap<>();
    private final Map<Map.Entry<Address, Position>, Selection> selections = new HashMap<>();
    private final List<Undeclared> undeclared = new ArrayList<>();
    private final Map<String, List<Gap>> readersByHolder = new HashMap<>();
    private final Map<String, List<Sites.Site>> twinsByHolder = new HashMap<>();

    public Gaps(FlowGraph graph) {
        this.graph = graph;
        this.sites = new Sites(graph);
        graph.estate().all(JobKind.PREFIX).forEach(this::add);
    }

    private void add(Resource job) {
        var spec = new JobSpec(job.spec());
        Source source = sources.computeIfAbsent(spec.source(), name -> {
            Home home = sites.behind(name, Engine.of(spec.sourceType().text()));
            Stream.concat(home.ways().stream(), home.servers().stream())
                    .forEach(way -> sourcesByWay
                            .computeIfAbsent(way, any -> new LinkedHashSet<>())
                            .add(name));
            return new Source(name, home, new HashMap<>());
        });
        Set<Position> followed = Preview.of(job, graph.estate()).landings().stream()
                .map(landing -> landing.mapping().at())
                .collect(toSet());
        int before = undeclared.size();
        for (MappingSpec mapping : spec.mappings()) {
            Optional<Selection> selection = Selection.of(mapping, new Findings());
            selection.ifPresent(chosen -> selections.put(Map.entry(job.address(), mapping.at()), chosen));
            selection.ifPresent(chosen -> keys(chosen)
                    .forEach(key -> source.readers()
                            .computeIfAbsent(key, any -> new ArrayList<>(1))
                            .add(new Reader(job.address(), mapping.at(), chosen))));
            // A source with no declared table at all is one cause, however many mappings read it.
            Optional<String> missing = followed.contains(mapping.at())
                    ? selection.flatMap(chosen -> chosen.undeclared(spec.source(), graph.estate()))
                    : Optional.of("")
                            .filter(any -> mapping.isKnown() && (!followed.isEmpty() || undeclared.size() == before));
            missing.ifPresent(name -> undeclared.add(new Undeclared(job.address(), mapping.at(), spec.source(), name)));
        }
    }

    /** So that a table is tried only against the mappings that may concern it. */
    private static Stream<String> keys(Selection selection) {
        Optional<Stream<String>> byTable =
                selection.onlyNames("Table").map(names -> names.stream().map(name -> "table:" + Home.folded(name)));
        return byTable.or(() -> selection
                        .onlyNames("Database")
                        .filter(any -> !selection.restricts("Schema"))
                        .map(names -> Stream.concat(
                                Stream.of(SOME_DATABASE), names.stream().map(name -> "database:" + Home.folded(name)))))
                .orElse(Stream.of(ANY_NAME));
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
        gaps.removeIf(gap -> Stream.ofNullable(selections.get(Map.entry(gap.carrier(), gap.at())))
                .anyMatch(selection -> !selection.mayTake("Schema", site.home().schema())));
        gaps.addAll(readers(site));
        // What takes the data for certain needs no second mention.
        List<Edge> edges = gaps.isEmpty() ? List.of() : graph.leaving(point);
        gaps.removeIf(gap -> edges.stream()
                .anyMatch(edge ->
                        edge.carrier().equals(gap.carrier()) && edge.at().equals(gap.at())));
        return gaps;
    }

    /** Every table mapping that may take a table. */
    private List<Gap> readers(Sites.Site site) {
        return readersByHolder.computeIfAbsent(site.holder(), any -> {
            Home home = site.home();
            List<String> keys = Stream.of(
                            Stream.of(ANY_NAME, "table:" + Home.folded(site.table())),
                            home.isVague()
                                    ? Stream.of(SOME_DATABASE)
                                    : home.names().stream().map(name -> "database:" + name))
                    .flatMap(each -> each)
                    .toList();
            Stream<String> near = home.isOpen()
                    ? sources.keySet().stream()
                    : Stream.concat(home.ways().stream(), home.servers().stream())
                            .flatMap(way -> sourcesByWay.getOrDefault(way, Set.of()).stream())
                            .distinct();
            List<Gap> gaps = new ArrayList<>(0);
            near.flatMap(name -> Stream.ofNullable(sources.get(name))).forEach(source -> {
                boolean isRemote = !home.mayShareAWayWith(source.home());
                keys.stream()
                        .filter(key -> !isRemote || home.sharesAServerWith(source.home()))
                        .flatMap(key -> source.readers().getOrDefault(key, List.of()).stream())
                        // A mapping that names no database stays in those of its own data source.
                        .filter(reader -> !isRemote
                                || reader.selection().restricts("Database")
                                || reader.selection().restricts("Schema"))
                        .filter(reader -> mayTake(
                                reader.selection(), site, home.dataSources().contains(Home.folded(source.name()))))
                        .forEach(reader -> gaps.add(new Gap(reader.job(), reader.at(), "", isRemote)));
            });
            return gaps;
        });
    }

    private static boolean mayTake(Selection selection, Sites.Site site, boolean isOwn) {
        Home home = site.home();
        if (!selection.mayTake("Table", site.table())) {
            return false;
        } else if (home.isVague() || !home.database().isEmpty()) {
            // People also give a schema's name where a database's belongs.
            return selection.mayTake("Schema", home.schema())
                    && (selection.mayTake("Database", home.database())
                            || (!home.schema().isEmpty()
                                    && selection.restricts("Database")
                                    && selection.mayTake("Database", home.schema())));
        }
        // The Database stands for a database or for a schema. Among those of one data source, the preview has decided
        // that.
        boolean bySchema = selection.restricts("Schema");
        return (bySchema && selection.mayTake("Schema", home.name()))
                || (selection.mayTake("Database", home.name())
                        && (!bySchema
                                || !isOwn
                                || selection.onlyNames("Database").isPresent()));
    }
}
