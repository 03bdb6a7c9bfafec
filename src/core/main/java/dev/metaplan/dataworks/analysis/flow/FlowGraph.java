package dev.metaplan.dataworks.analysis.flow;

import static java.util.Comparator.comparing;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.kind.preview.Destinations;
import dev.metaplan.dataworks.model.kind.preview.Landing;
import dev.metaplan.dataworks.model.kind.preview.Preview;
import dev.metaplan.dataworks.model.kind.preview.Selection;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.LineageSpec;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The jobs and lineage of one estate as a graph. A part of it is built when it is first asked about. Not thread-safe. */
public final class FlowGraph {
    /** By the data source and the name of each database that a job reads. The name is empty if it may read any. */
    private static final Estate.Grouping BY_DATABASE = new Estate.Grouping(
            JobKind.PREFIX,
            job -> Preview.databasesNamedBy(job).orElse(List.of("")).stream()
                    .map(database -> new JobSpec(job.spec()).source() + "/" + database)
                    .toList());

    private final Estate estate;

    private final Map<Address, List<Edge>> byCarrier = new HashMap<>();
    private final Set<String> readDatabases = new HashSet<>();
    private final Index leaving = new Index();
    private final Index arriving = new Index();
    private boolean complete;

    /** Edges by one of their ends. */
    private static final class Index {
        private final Map<String, List<Edge>> byHolder = new HashMap<>();
        private final Map<Point, List<Edge>> byPoint = new HashMap<>();

        void add(Point end, Edge edge) {
            byHolder.computeIfAbsent(end.folded().holder(), any -> new ArrayList<>(1))
                    .add(edge);
            byPoint.computeIfAbsent(end.folded(), any -> new ArrayList<>(1)).add(edge);
        }

        /** An edge at a table counts for each of its columns, and one at a column for its table. */
        List<Edge> at(Point point) {
            Point folded = point.folded();
            if (point.isWhole()) {
                return List.copyOf(byHolder.getOrDefault(folded.holder(), List.of()));
            }
            List<Edge> edges = new ArrayList<>(byPoint.getOrDefault(new Point(folded.holder(), ""), List.of()));
            edges.addAll(byPoint.getOrDefault(folded, List.of()));
            return edges;
        }
    }

    public FlowGraph(Estate estate) {
        this.estate = estate;

        estate.all(LineageKind.PREFIX).forEach(lineage -> edgesOf(lineage.address()));
    }

    public Estate estate() {
        return estate;
    }

    /** Those of a job or a lineage. A job has none for a source that is not declared. */
    public List<Edge> edgesOf(Address carrier) {
        return byCarrier.computeIfAbsent(carrier, any -> {
            List<Edge> edges = estate.find(carrier).map(this::build).orElse(List.of());
            for (Edge edge : edges) {
                leaving.add(edge.from(), edge);
                arriving.add(edge.to(), edge);
            }
            return edges;
        });
    }

    private List<Edge> build(Resource carrier) {
        if (carrier.address().prefix().equals(LineageKind.PREFIX)) {
            var lineage = new LineageSpec(carrier.spec());
            return List.of(new Edge.Declared(
                    carrier.address(),
                    lineage.srcEntity().at(),
                    Point.of(lineage.srcEntity().text(), estate),
                    Point.of(lineage.dstEntity().text(), estate)));
        }
        String dataSource = new JobSpec(carrier.spec()).destination();
        var destinations = new Destinations(dataSource);
        boolean anyDeclared = destinations.areDeclaredIn(estate);
        List<Edge> edges = new ArrayList<>();
        for (Landing landing : carrier.address().prefix().equals(JobKind.PREFIX)
                ? Preview.of(carrier, estate).landings()
                : List.<Landing>of()) {
            List<Point> declared = !anyDeclared
                    ? List.of()
                    : destinations.of(landing, estate).stream()
                            .map(table -> Point.whole(table.address()))
                            .toList();
            for (Point end : declared.isEmpty() ? List.of(Point.leaf(dataSource, landing.destination())) : declared) {
                edges.add(new Edge.Synced(
                        carrier.address(), Point.whole(landing.table().address()), end, landing, dataSource));
            }
        }
        return edges;
    }

    public List<Point> lineageStarts() {
        return estate.all(LineageKind.PREFIX).stream()
                .flatMap(lineage -> edgesOf(lineage.address()).stream())
                .map(Edge::from)
                .toList();
    }

    public List<Edge> leaving(Point point) {
        Address table = Address.parse(point.holder());
        if (!complete && table.prefix().equals(Catalog.TABLE)) {
            estate.find(new Address(Catalog.DATABASE, table.scope())).stream()
                    .flatMap(database -> Stream.concat(
                            new DatabaseSpec(database.spec())
                                    .dataSource().texts().stream().map(source -> source + "/"),
                            Selection.namesOf(database).stream()))
                    .filter(readDatabases::add)
                    .forEach(key -> estate.where(BY_DATABASE, key).forEach(job -> edgesOf(job.address())));
        }
        return sorted(leaving.at(point));
    }

    private List<Edge> arriving(Point point) {
        buildAll();
        return sorted(arriving.at(point));
    }

    /** So that no answer depends on the order in which the graph was built. */
    private static List<Edge> sorted(List<Edge> edges) {
        return edges.size() < 2
                ? edges
                : edges.stream().sorted(comparing(Edge::carrier)).toList();
    }

    private void buildAll() {
        if (!complete) {
            estate.all(JobKind.PREFIX).forEach(job -> edgesOf(job.address()));
            complete = true;
        }
    }

    /** Every point that an edge starts or ends at. */
    public Stream<Point> ends() {
        buildAll();
        return byCarrier.values().stream()
                .flatMap(List::stream)
                .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                .distinct();
    }

    /** Each passage over an edge that data from these points takes, the nearest first. A point is left only once, so cycles end. */
    public List<Hop> downstream(Collection<Point> origins) {
        return walk(origins, this::leaving, (edge, point) -> edge.forward(point, estate));
    }

    public List<Hop> upstream(Collection<Point> origins) {
        return walk(origins, this::arriving, (edge, point) -> edge.backward(point, estate));
    }

    private static List<Hop> walk(
            Collection<Point> origins, Function<Point, List<Edge>> edges, BiFunction<Edge, Point, List<Point>> cross) {
        Set<Point> left = new HashSet<>();
        List<Hop> hops = new ArrayList<>();
        for (Point origin : origins) {
            for (Edge edge : left.add(origin.folded()) ? edges.apply(origin) : List.<Edge>of()) {
                cross.apply(edge, origin).forEach(point -> hops.add(new Hop(null, origin, edge, point)));
            }
        }
        for (int i = 0; i < hops.size(); i++) {
            Hop last = hops.get(i);
            for (Edge edge : left.add(last.point().folded()) ? edges.apply(last.point()) : List.<Edge>of()) {
                cross.apply(edge, last.point()).forEach(point -> hops.add(new Hop(last, last.origin(), edge, point)));
            }
        }
        return hops;
    }
}
