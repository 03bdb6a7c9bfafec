package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.registry.Dependents;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.SpellingIndex;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Everything downstream and upstream of one address. */
public record Neighbourhood(String of, List<Entry> downstream, List<Entry> upstream, List<Edge> edges) {
    /**
     * One address that the data reaches, or comes from.
     *
     * @param via what lies between, starting next to the address that was asked about
     * @param labels its custom attribute values, with those of a column's table
     */
    public record Entry(String address, List<String> via, Map<String, Set<String>> labels) {}

    /** It takes the address of a resource or a column, or a native id. */
    public static Neighbourhood of(String asked, Estate estate) {
        var graph = new FlowGraph(estate);
        var labels = new Labels(estate);
        Address address = Address.parse(asked);
        List<Edge> own = graph.edgesOf(address);
        List<Point> points = points(asked, graph, labels);
        List<Point> ends =
                own.isEmpty() ? points : own.stream().map(Edge::to).distinct().toList();
        List<Point> starts =
                own.isEmpty() ? points : own.stream().map(Edge::from).distinct().toList();
        List<Hop> down = graph.downstream(ends);
        List<Hop> up = graph.upstream(starts);
        boolean isItself = own.isEmpty() && !address.prefix().equals(Catalog.DATABASE);
        // Definitions move no data, but what uses them breaks without them.
        Stream<Entry> users = estate
                .find(address)
                .filter(any -> Kinds.of(address).has(Capability.DEFINITION)
                        || address.prefix().equals(Catalog.ENTITY_TYPE))
                .stream()
                .flatMap(any -> new Dependents(estate).of(address).stream())
                .map(user -> new Entry(user.address().toString(), List.of(), labels.of(Point.whole(user.address()))));
        return new Neighbourhood(
                asked,
                Stream.concat(users, entries(down, ends, isItself, !own.isEmpty(), asked, labels))
                        .toList(),
                entries(up, starts, isItself, !own.isEmpty(), asked, labels).toList(),
                Stream.concat(
                                own.stream(),
                                Stream.concat(down.stream(), up.stream()).map(Hop::edge))
                        .toList());
    }

    private static Stream<Entry> entries(
            List<Hop> hops, List<Point> origins, boolean isItself, boolean withOrigins, String asked, Labels labels) {
        Stream<Entry> first = origins.stream()
                .filter(any -> withOrigins)
                .map(point -> new Entry(point.address(), List.of(), labels.of(point)));
        return Stream.concat(
                first,
                Reach.of(hops, origins).stream()
                        .filter(reach -> !reach.address().equals(asked))
                        .map(reach -> new Entry(
                                reach.address(),
                                reach.pathBefore().stream()
                                        .skip(isItself ? 1 : 0)
                                        .toList(),
                                reach.isJob() ? Map.of() : labels.of(reach.hop().point()))));
    }

    private static List<Point> points(String asked, FlowGraph graph, Labels labels) {
        Estate estate = graph.estate();
        Optional<Address> resource = estate.find(Address.parse(asked))
                .or(() -> NativeIds.database(asked, estate))
                .map(Resource::address);
        if (resource.isPresent()) {
            return resource.get().prefix().equals(Catalog.DATABASE)
                    ? estate.within(Catalog.TABLE, resource.get().path()).stream()
                            .map(table -> Point.whole(table.address()))
                            .toList()
                    : List.of(labels.tableOf(resource.get()));
        }
        Point point = Point.of(asked, estate);
        var whole = new Point(point.holder(), "");
        boolean known = !labels.owners(whole).isEmpty()
                || graph.ends()
                        .anyMatch(end ->
                                end.folded().holder().equals(point.folded().holder()));
        Items<ColumnSpec> columns = point.columns(estate);
        if (known
                && (point.isWhole()
                        || columns.isEmpty()
                        || columns.named(point.column()).isKnown())) {
            return List.of(point);
        } else if (known) {
            throw new Failure(point.holder() + " has no column " + quote(point.column()) + ". "
                    + Wording.oneOf(point.column(), columns.names()));
        }
        List<String> choices = Stream.concat(
                        estate.all().stream().map(each -> Point.whole(each.address())),
                        graph.ends().map(end -> new Point(end.holder(), "")))
                .flatMap(holder -> Stream.concat(
                        Stream.of(holder.holder()), nativeId(Address.parse(holder.holder()), estate).stream()))
                .distinct()
                .sorted()
                .toList();
        // People often type only the end of an address, such as a table's name.
        String end = "/" + point.holder().replace('.', '/');
        Optional<String> meant = new SpellingIndex(choices)
                .nearest(point.holder())
                .or(() ->
                        choices.stream().filter(choice -> choice.endsWith(end)).findFirst());
        throw new Failure(
                "Nothing is declared as " + quote(asked) + ". "
                        + meant.map(holder ->
                                        "Did you mean " + quote(new Point(holder, point.column()).address()) + "?")
                                .orElse(
                                        "Give an address such as table/lake/main/shop/orders or column/lake/main/shop/orders/id, or a native id."));
    }

    private static Optional<String> nativeId(Address address, Estate estate) {
        return address.prefix().equals(Catalog.ANNOTATION)
                ? Optional.of(address.path())
                : NativeIds.of(address, estate);
    }
}
