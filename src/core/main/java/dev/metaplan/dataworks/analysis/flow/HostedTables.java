package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says where the tables of a graph are, and which of them may be one table under two names. Not thread-safe. */
final class HostedTables {
    private static final String ANY = "";
    private static final String OPEN = "open:";

    record Table(String holder, Hosting hosting, String name) {}

    private final Estate estate;
    private final Map<String, Engine> engines = new HashMap<>();
    private final Map<Address, Hosting> ofDatabases = new HashMap<>();
    private final Map<String, List<Hosting>> byDatabaseName = new HashMap<>();
    private final Map<String, List<Hosting>> byDataSource = new HashMap<>();
    private final Map<List<Object>, Hosting> ofDataSources = new HashMap<>();
    // Tables that are in one place share one hosting, so that what depends on the place is worked out once.
    private final Map<Object, Hosting> others = new HashMap<>();
    private final Map<String, Optional<Table>> byHolder = new HashMap<>();
    private final Map<List<String>, List<Table>> byName = new HashMap<>();

    HostedTables(FlowGraph graph) {
        this.estate = graph.estate();
        for (Resource carrier : Kinds.carriers(estate)) {
            Kinds.edgesOf(carrier)
                    .dataSources(carrier)
                    .forEach((name, type) ->
                            engines.merge(name, Engine.of(type), (one, other) -> one == other ? one : Engine.UNKNOWN));
        }
        for (Resource database : Kinds.all(estate, Capability.HOLDS_TABLES)) {
            List<String> dataSources =
                    new DatabaseSpec(database.spec()).dataSource().texts();
            Engine engine = dataSources.stream()
                    .map(engines::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(Engine.UNKNOWN);
            Hosting hosting = Hosting.of(database, engine);
            ofDatabases.put(database.address(), hosting);
            byDatabaseName
                    .computeIfAbsent(Hosting.folded(hosting.name()), any -> new ArrayList<>(1))
                    .add(hosting);
            dataSources.forEach(name -> byDataSource
                    .computeIfAbsent(name, any -> new ArrayList<>(1))
                    .add(hosting));
        }
        Stream.concat(
                        Kinds.all(estate, Capability.HOLDS_ROWS).stream().map(table -> Asset.whole(table.address())),
                        graph.namedStarts())
                .map(Asset::whole)
                .distinct()
                .flatMap(asset -> of(asset).or(() -> asset.asLeaf().map(target -> behind(asset, target))).stream())
                .forEach(this::index);
    }

    private void index(Table hosted) {
        Hosting hosting = hosted.hosting();
        Stream.of(hosting.isOpen() ? Stream.of(ANY, OPEN) : Stream.of(ANY), hosting.names().stream(), ways(hosting))
                .flatMap(keys -> keys)
                .distinct()
                .forEach(key -> byName.computeIfAbsent(
                                List.of(key, Hosting.folded(hosted.name())), any -> new ArrayList<>(1))
                        .add(hosted));
    }

    private static Stream<String> ways(Hosting hosting) {
        return hosting.ways().stream().map(way -> "way:" + way);
    }

    /** Empty for what is no table, and for the end point of a job, which only its edge can place. */
    Optional<Table> of(Asset asset) {
        return byHolder.computeIfAbsent(asset.holder(), any -> place(asset));
    }

    private Optional<Table> place(Asset asset) {
        Optional<Hosting> declared = asset.database(estate)
                .map(database -> ofDatabases.get(database.address()))
                // A task may name a database that no file declares. Nothing says what reaches it.
                .or(() -> asset.databaseAddress()
                        .map(database -> others.computeIfAbsent(
                                database,
                                any -> Hosting.of(new Resource(database, Mapping.empty(), true), Engine.UNKNOWN))));
        return NativeIds.parse(asset.holder())
                .map(id -> new Table(
                        asset.holder(),
                        declared.orElseGet(() -> others.computeIfAbsent(
                                NativeIds.levels(id.tableId()), any -> Hosting.of(id.tableId()))),
                        id.table()))
                .or(() -> declared.map(hosting -> new Table(
                        asset.holder(), hosting, Address.parse(asset.holder()).name())));
    }

    /** Where an edge ends. */
    Optional<Table> after(Edge edge) {
        if (edge.target().isEmpty() || edge.to().resource(estate).isPresent()) {
            return of(edge.to());
        }
        return Optional.of(behind(edge.to(), edge.target().get()));
    }

    private Table behind(Asset asset, Edge.Target target) {
        Engine engine = target.type().isEmpty()
                ? engines.getOrDefault(target.dataSource(), Engine.UNKNOWN)
                : Engine.of(target.type());
        Hosting hosting = byDatabaseName.getOrDefault(Hosting.folded(target.schema()), List.of()).stream()
                .filter(named -> named.dataSources().contains(Hosting.folded(target.dataSource())))
                .findFirst()
                .orElseGet(() -> others.computeIfAbsent(
                        List.of(target.dataSource(), engine, target.schema()),
                        any -> behind(target.dataSource(), engine).inSchema(target.schema())));
        return new Table(asset.holder(), hosting, target.table());
    }

    Hosting behind(String dataSource, Engine engine) {
        return ofDataSources.computeIfAbsent(
                List.of(dataSource, engine),
                any -> Hosting.behind(dataSource, engine, byDataSource.getOrDefault(dataSource, List.of())));
    }

    Set<String> dataSources() {
        return Stream.concat(engines.keySet().stream(), byDataSource.keySet().stream())
                .collect(toSet());
    }

    /** The declared tables and the starts of lineage that nothing tells apart from this one. */
    List<Table> twins(Table hosted) {
        Hosting hosting = hosted.hosting();
        Stream<String> keys = !hosting.isVague()
                ? hosting.names().stream()
                : hosting.schema().isEmpty()
                        ? Stream.of(ANY)
                        : Stream.of(hosting.names().stream(), Stream.of(OPEN), ways(hosting))
                                .flatMap(some -> some);
        return keys.flatMap(key -> byName.getOrDefault(List.of(key, Hosting.folded(hosted.name())), List.of()).stream())
                .filter(other -> !other.holder().equals(hosted.holder())
                        && hosting.mayBeNamedLike(other.hosting())
                        && (hosting.mayShareAWayWith(other.hosting()) || hosting.sharesAServerWith(other.hosting()))
                        && !areDeclaredApart(hosted, other))
                .distinct()
                .toList();
    }

    /** Two Databases of one type that say nothing more are told apart by their instances. */
    private static boolean areDeclaredApart(Table one, Table other) {
        Address first = Address.parse(one.holder());
        Address second = Address.parse(other.holder());
        return Stream.of(first, second).allMatch(address -> Kinds.has(address, Capability.HOLDS_ROWS))
                && first.segment(0).equals(second.segment(0))
                && Stream.of(one, other)
                        .allMatch(hosted -> hosted.hosting().ways().isEmpty());
    }
}
