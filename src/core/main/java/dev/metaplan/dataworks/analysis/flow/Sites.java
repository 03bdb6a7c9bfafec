package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.preview.Destinations;
import dev.metaplan.dataworks.model.kind.preview.Engine;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says where the tables of a graph are, and which of them may be one table under two names. Not thread-safe. */
final class Sites {
    private static final String ANY = "";
    private static final String OPEN = "open:";
    private static final Estate.Grouping BY_NAME = new Estate.Grouping(
            Catalog.DATABASE, database -> List.of(Home.folded(database.address().name())));

    record Site(String holder, Home home, String table) {}

    private final Estate estate;
    private final Map<String, Engine> engines = new HashMap<>();
    private final Map<Address, Home> ofDatabases = new HashMap<>();
    private final Map<List<Object>, Home> ofDataSources = new HashMap<>();
    // Tables that are in one place share one home, so that what depends on the place is worked out once.
    private final Map<Object, Home> others = new HashMap<>();
    private final Map<List<String>, List<Site>> byName = new HashMap<>();

    Sites(FlowGraph graph) {
        this.estate = graph.estate();
        for (Resource job : estate.all(JobKind.PREFIX)) {
            new JobSpec(job.spec())
                    .dataSources()
                    .forEach((name, type) ->
                            engines.merge(name, Engine.of(type), (one, other) -> one == other ? one : Engine.UNKNOWN));
        }
        Stream.concat(
                        estate.all(Catalog.TABLE).stream().map(table -> Point.whole(table.address())),
                        graph.lineageStarts().stream())
                .map(point -> new Point(point.holder(), ""))
                .distinct()
                .flatMap(point -> of(point).stream())
                .forEach(site -> Stream.of(
                                site.home().isOpen() ? Set.of(ANY, OPEN) : Set.of(ANY),
                                site.home().names(),
                                prefixed(site.home().ways()))
                        .flatMap(Set::stream)
                        .distinct()
                        .forEach(key -> byName.computeIfAbsent(
                                        List.of(key, Home.folded(site.table())), any -> new ArrayList<>(1))
                                .add(site)));
    }

    private static Set<String> prefixed(Set<String> ways) {
        return ways.stream().map(way -> "way:" + way).collect(toCollection(LinkedHashSet::new));
    }

    /** Empty for what is no table, and for the end point of a job, which only its edge can place. */
    Optional<Site> of(Point point) {
        Optional<Home> declared = point.database(estate).map(this::home);
        return NativeIds.parse(point.holder())
                .map(id -> new Site(
                        point.holder(),
                        declared.orElseGet(() ->
                                others.computeIfAbsent(NativeIds.levels(id.tableId()), any -> Home.of(id.tableId()))),
                        id.table()))
                .or(() -> declared.map(home -> new Site(
                        point.holder(), home, Address.parse(point.holder()).name())));
    }

    /** Where an edge ends. */
    Optional<Site> after(Edge edge) {
        if (!(edge instanceof Edge.Synced sync) || edge.to().resource(estate).isPresent()) {
            return of(edge.to());
        }
        Engine engine =
                Engine.of(new JobSpec(estate.find(sync.carrier()).orElseThrow().spec())
                        .destinationType()
                        .text());
        String schema = sync.landing().schema();
        Home home = estate.where(BY_NAME, Home.folded(schema)).stream()
                .map(this::home)
                .filter(named -> named.dataSources().contains(Home.folded(sync.dataSource())))
                .findFirst()
                .orElseGet(() -> others.computeIfAbsent(
                        List.of(sync.dataSource(), engine, schema),
                        any -> behind(sync.dataSource(), engine).inSchema(schema)));
        return Optional.of(new Site(edge.to().holder(), home, sync.landing().name()));
    }

    Home behind(String dataSource, Engine engine) {
        return ofDataSources.computeIfAbsent(
                List.of(dataSource, engine),
                any -> Home.behind(
                        dataSource,
                        engine,
                        new Destinations(dataSource)
                                .databases(estate).stream().map(this::home).toList()));
    }

    private Home home(Resource database) {
        return ofDatabases.computeIfAbsent(
                database.address(),
                any -> Home.of(
                        database,
                        new DatabaseSpec(database.spec())
                                .dataSource().texts().stream()
                                        .flatMap(name -> Stream.ofNullable(engines.get(name)))
                                        .findFirst()
                                        .orElse(Engine.UNKNOWN)));
    }

    /** The declared tables and the starts of lineage that nothing tells apart from this one. */
    List<Site> twins(Site site) {
        Home home = site.home();
        Stream<String> keys = !home.isVague()
                ? home.names().stream()
                : home.schema().isEmpty()
                        ? Stream.of(ANY)
                        : Stream.of(home.names(), Set.of(OPEN), prefixed(home.ways()))
                                .flatMap(Set::stream);
        return keys.flatMap(key -> byName.getOrDefault(List.of(key, Home.folded(site.table())), List.of()).stream())
                .filter(other -> !other.holder().equals(site.holder())
                        && home.mayBeNamedLike(other.home())
                        && (home.mayShareAWayWith(other.home()) || home.sharesAServerWith(other.home()))
                        && !areDeclaredApart(site, other))
                .distinct()
                .toList();
    }

    /** Two Databases of one type that say nothing more are told apart by their instances. */
    private static boolean areDeclaredApart(Site one, Site other) {
        Address first = Address.parse(one.holder());
        Address second = Address.parse(other.holder());
        return Stream.of(first, second).allMatch(address -> address.prefix().equals(Catalog.TABLE))
                && first.segment(0).equals(second.segment(0))
                && Stream.of(one, other).allMatch(site -> site.home().ways().isEmpty());
    }
}
