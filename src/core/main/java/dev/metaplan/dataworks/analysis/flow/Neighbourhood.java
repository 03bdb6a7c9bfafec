package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.SpellingIndex;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Everything downstream and upstream of one address. */
public record Neighbourhood(
        String of, List<Entry> downstream, List<Entry> upstream, List<Edge> edges, List<Dependant> dependants) {

    /** A table, entity or end point downstream. The owner is empty where the files name none, and a table counts as no column. */
    public record Dependant(String table, String owner, long columns) {}

    /**
     * One address that the data reaches, or comes from.
     *
     * @param via what lies between, starting next to the address that was asked about
     * @param labels its custom attribute values, with those of a column's table
     */
    public record Entry(String address, List<String> via, Map<String, Set<String>> labels) {}

    /** It takes the address of a resource or a column, a native id, a pattern of addresses, or the end of one address. */
    public static Neighbourhood of(String typed, Estate estate) {
        var graph = new FlowGraph(estate);
        var labels = new Labels(estate);
        List<String> subjects = Subjects.of(typed, estate);
        String asked = subjects.size() == 1 ? subjects.get(0) : typed;
        List<Edge> own = subjects.stream()
                .flatMap(subject -> graph.edgesOf(Address.parse(subject)).stream())
                .toList();
        List<Asset> assets = subjects.stream()
                .filter(subject -> graph.edgesOf(Address.parse(subject)).isEmpty())
                .flatMap(subject -> assets(subject, graph, labels).stream())
                .toList();
        List<Asset> ends = Stream.concat(
                        assets.stream(),
                        own.stream().filter(edge -> edge.how() != How.READ).map(Edge::to))
                .distinct()
                .toList();
        List<Asset> starts = Stream.concat(assets.stream(), own.stream().map(Edge::from))
                .distinct()
                .toList();
        List<Hop> down = graph.downstream(ends);
        List<Hop> up = graph.upstream(starts);
        boolean isItself =
                own.isEmpty() && subjects.size() == 1 && !Kinds.has(Address.parse(asked), Capability.HOLDS_TABLES);
        // Definitions move no data, but what uses them breaks without them.
        Stream<Entry> users = subjects.stream()
                .map(Address::parse)
                .filter(address -> estate.find(address).isPresent() && !Labels.isBearer(address))
                .flatMap(address -> Kinds.dependents(estate, address).stream())
                .map(user -> new Entry(user.address().toString(), List.of(), labels.of(Asset.whole(user.address()))));
        List<Entry> downstream = new ArrayList<>(
                Stream.concat(classified(subjects, labels), users).toList());
        List<Entry> upstream = new ArrayList<>();
        if (!own.isEmpty()) {
            ends.forEach(asset -> downstream.add(new Entry(asset.address(), List.of(), labels.of(asset))));
            starts.forEach(asset -> upstream.add(new Entry(asset.address(), List.of(), labels.of(asset))));
        }
        downstream.addAll(entries(Reach.of(down, ends), asked, isItself, labels));
        upstream.addAll(entries(Reach.of(up, starts), asked, isItself, labels));
        List<Edge> edges = Stream.concat(
                        own.stream(), Stream.concat(down.stream(), up.stream()).map(Hop::edge))
                .filter(edge -> edge.how() != How.READ)
                .toList();
        return new Neighbourhood(asked, downstream, upstream, edges, dependants(down, labels));
    }

    /** The columns that have a value of an attribute. */
    private static Stream<Entry> classified(List<String> subjects, Labels labels) {
        return subjects.stream()
                .map(Address::parse)
                .filter(address -> Kinds.has(address, Capability.CLASSIFIES))
                .flatMap(attribute -> labels.labelled(any -> false, attribute.path()::equals).stream())
                .map(column -> new Entry(column.address(), List.of(), labels.own(column)));
    }

    /** Those with the most columns come first. */
    private static List<Dependant> dependants(List<Hop> hops, Labels labels) {
        Map<Asset, List<Asset>> byTable = hops.stream()
                .filter(hop -> hop.edge().how() != How.READ)
                .map(Hop::asset)
                .distinct()
                .collect(groupingBy(Asset::whole, LinkedHashMap::new, toList()));
        return byTable.entrySet().stream()
                .map(table -> new Dependant(
                        table.getKey().label(),
                        labels.owner(table.getKey()),
                        table.getValue().stream()
                                .filter(asset -> !asset.isWhole())
                                .count()))
                .sorted(Comparator.comparingLong(Dependant::columns).reversed())
                .toList();
    }

    private static List<Entry> entries(List<Reach> reached, String asked, boolean isItself, Labels labels) {
        return reached.stream()
                .filter(reach -> !reach.address().equals(asked))
                .map(reach -> new Entry(
                        reach.address(),
                        reach.pathBefore().stream().skip(isItself ? 1 : 0).toList(),
                        reach.isCarrier() ? Map.of() : labels.of(reach.hop().asset())))
                .toList();
    }

    private static List<Asset> assets(String asked, FlowGraph graph, Labels labels) {
        Estate estate = graph.estate();
        Optional<Address> resource = estate.find(Address.parse(asked))
                .or(() -> NativeIds.database(asked, estate))
                .map(Resource::address);
        if (resource.isPresent()) {
            return labels.assetsOf(resource.get());
        }
        Asset asset = Asset.of(asked, estate);
        String folded = asset.folded().holder();
        boolean known = !labels.owners(asset.whole()).isEmpty()
                || graph.ends().anyMatch(end -> end.folded().holder().equals(folded));
        if (known && asset.mayExistIn(estate)) {
            return List.of(asset);
        } else if (known) {
            throw new Failure(asset.holder() + " has no column " + quote(asset.column()) + ". "
                    + Wording.oneOf(asset.column(), asset.columns(estate).names()));
        }
        List<String> choices = Stream.concat(
                        estate.all().stream().map(each -> each.address().toString()),
                        graph.ends().map(Asset::holder))
                .flatMap(holder -> Stream.concat(Stream.of(holder), nativeId(Address.parse(holder), estate).stream()))
                .distinct()
                .sorted()
                .toList();
        // People often type only the end of an address, such as a table's name.
        String end = "/" + asset.holder().replace('.', '/');
        String hint = new SpellingIndex(choices)
                .nearest(asset.holder())
                .or(() ->
                        choices.stream().filter(choice -> choice.endsWith(end)).findFirst())
                .map(holder -> "Did you mean " + quote(new Asset(holder, asset.column()).address()) + "?")
                .orElse(
                        "Give an address such as table/lake/main/shop/orders or column/lake/main/shop/orders/id, or a native id.");
        throw new Failure("Nothing is declared as " + quote(asked) + ". " + hint);
    }

    private static Optional<String> nativeId(Address address, Estate estate) {
        return Kinds.has(address, Capability.OVERLAY) ? Optional.of(address.path()) : NativeIds.of(address, estate);
    }
}
