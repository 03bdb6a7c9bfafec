package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.text.address.Address;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a table is, as far as the files say. Whatever they leave out may be anything.
 *
 * @param dataSources those that are known to reach it, in lower case
 * @param isOpen whether nothing says which data sources reach it
 * @param ways its data sources and its Database's id. Two hostings that share one are reached alike
 * @param servers the labels and ids of its server, which other data sources may reach too
 * @param ids empty unless a native id says where it is
 * @param name that of its Database, which may stand for a database or for a schema
 */
record Hosting(
        Engine engine,
        Set<String> dataSources,
        boolean isOpen,
        Set<String> ways,
        Set<String> servers,
        Set<NativeIds.Server> ids,
        String name,
        String database,
        String schema) {

    /** The engine is for a Database whose type does not tell. */
    static Hosting of(Resource declared, Engine otherwise) {
        var spec = new DatabaseSpec(declared.spec());
        Address address = declared.address();
        Optional<Hosting> byId = Optional.of(spec.id().text())
                .filter(id -> id.matches(NativeIds.DATABASE_ID))
                .map(id -> of(NativeIds.tableId(id, "")));
        Engine own = byId.map(Hosting::engine).orElse(Engine.of(address.segment(0)));
        Engine engine = own == Engine.UNKNOWN ? otherwise : own;
        Set<String> dataSources =
                spec.dataSource().texts().stream().map(Hosting::folded).collect(toCollection(LinkedHashSet::new));
        return new Hosting(
                engine,
                dataSources,
                spec.dataSource().isAbsent(),
                union(Stream.concat(Stream.of(dataSources), byId.map(Hosting::ways).stream())),
                // A data source of MaxCompute reaches one project, whatever else has the same label.
                engine == Engine.MAXCOMPUTE
                        ? Set.of()
                        : union(Stream.concat(Stream.of(Set.of(address.scope())), byId.map(Hosting::servers).stream())),
                byId.map(Hosting::ids).orElse(Set.of()),
                address.name(),
                byId.map(Hosting::database).orElse(engine.mayHaveSchemas() ? "" : address.name()),
                byId.map(Hosting::schema).orElse(""));
    }

    /** Of a native table that no Database stands for. */
    static Hosting of(String tableId) {
        NativeIds.Levels levels = NativeIds.levels(tableId);
        Engine engine = Engine.of(levels.type());
        // Where there are schemas, a data source reaches one database.
        var server = new NativeIds.Server(
                levels.instance(),
                levels.catalog(),
                engine.mayHaveSchemas() && engine != Engine.UNKNOWN ? levels.database() : "");
        return new Hosting(
                engine,
                Set.of(),
                true,
                Set.of(levels.toString()),
                Set.of(server.toString()),
                Set.of(server),
                "",
                levels.database(),
                engine == Engine.MAXCOMPUTE && levels.schema().isEmpty() ? "default" : levels.schema());
    }

    /** Anywhere behind a data source. The hostings are those of the Databases that have it. With none, it may be a second name for any place. */
    static Hosting behind(String dataSource, Engine engine, List<Hosting> hostings) {
        Set<String> own = Set.of(folded(dataSource));
        return new Hosting(
                engine,
                union(Stream.concat(Stream.of(own), hostings.stream().map(Hosting::dataSources))),
                hostings.isEmpty(),
                union(Stream.concat(Stream.of(own), hostings.stream().map(Hosting::ways))),
                union(hostings.stream().map(Hosting::servers)),
                hostings.stream().anyMatch(hosting -> hosting.ids.isEmpty())
                        ? Set.of()
                        : union(hostings.stream().map(Hosting::ids)),
                "",
                "",
                "");
    }

    /** In the schema that a job's rule names, which is a database where there are no schemas. A MaxCompute project may have none. */
    Hosting inSchema(String named) {
        boolean isSchema = engine.mayHaveSchemas();
        return new Hosting(
                engine,
                dataSources,
                isOpen,
                ways,
                servers,
                ids,
                "",
                isSchema ? "" : named,
                isSchema && engine != Engine.MAXCOMPUTE ? named : "");
    }

    /** Whether the data sources of one may reach the other. */
    boolean mayShareAWayWith(Hosting other) {
        return overlap(ways, other.ways)
                || ((isOpen || other.isOpen)
                        && engine.mayBe(other.engine)
                        && (ids.isEmpty()
                                || other.ids.isEmpty()
                                || ids.stream()
                                        .anyMatch(id -> other.ids.stream().anyMatch(id::mayBe))));
    }

    boolean sharesAServerWith(Hosting other) {
        return engine.mayBe(other.engine) && overlap(servers, other.servers);
    }

    /** Whether nothing in the names of the two tells them apart. */
    boolean mayBeNamedLike(Hosting other) {
        return NativeIds.agree(database, other.database)
                && NativeIds.agree(schema, other.schema)
                && (isVague() || other.isVague() || overlap(names(), other.names()));
    }

    /** Whether it may be in a Database of any name. */
    boolean isVague() {
        return name.isEmpty() && database.isEmpty();
    }

    /** In lower case. */
    Set<String> names() {
        return Stream.of(name, database, schema)
                .filter(each -> !each.isEmpty())
                .map(Hosting::folded)
                .collect(toCollection(LinkedHashSet::new));
    }

    /** One data source may have thousands of Databases, so the smaller set is the one to go through. */
    private static boolean overlap(Set<String> one, Set<String> other) {
        return one.size() > other.size() ? overlap(other, one) : one.stream().anyMatch(other::contains);
    }

    static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static <T> Set<T> union(Stream<Set<T>> sets) {
        return sets.flatMap(Set::stream).collect(toCollection(LinkedHashSet::new));
    }
}
