package dev.metaplan.dataworks.analysis.diff;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.flow.Edge;
import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Point;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.CustomAttributeSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * What a change does to classified data. Any custom attribute of a column classifies it. One of a table, database or entity does if it is an
 * ENUM or a policy names it, which leaves out such things as an owner.
 */
final class ClassifiedData {
    private static final int COLUMNS_NAMED = 5;

    private final FlowGraph base;
    private final FlowGraph head;
    private final List<FlowRule> policy;

    /** The policy is that of both sides together. */
    ClassifiedData(FlowGraph base, FlowGraph head, List<FlowRule> policy) {
        this.base = base;
        this.head = head;
        this.policy = policy;
    }

    private List<String> levels(String attribute) {
        var address = new Address(Catalog.CUSTOM_ATTRIBUTE, attribute);
        return new CustomAttributeSpec(head.estate()
                        .find(address)
                        .or(() -> base.estate().find(address))
                        .<Node>map(Resource::spec)
                        .orElse(Scalar.ABSENT))
                .valueEnums()
                .texts();
    }

    private boolean classifiesTables(String attribute) {
        return policy.stream().anyMatch(rule -> rule.names(attribute))
                || !levels(attribute).isEmpty();
    }

    /** Sentences about each new place that classified data reaches, by the change that opens the way. */
    Map<Address, List<String>> exposures(List<Change> changes) {
        Set<Address> causes = changes.stream()
                .filter(ClassifiedData::mayOpenAWay)
                .map(Change::address)
                .collect(toSet());
        Map<Address, List<String>> found = new HashMap<>();
        var labels = new Labels(head.estate());
        Map<String, Boolean> onTables = new HashMap<>();
        for (Point point : causes.isEmpty()
                ? List.<Point>of()
                : labels.labelled(name -> onTables.computeIfAbsent(name, this::classifiesTables), name -> true)) {
            List<Hop> hops = head.downstream(List.of(point));
            Set<String> reached = hops.isEmpty() || !existed(point)
                    ? new HashSet<>()
                    : base.downstream(List.of(point)).stream()
                            .map(hop -> place(hop.edge(), base.estate()))
                            .collect(toCollection(HashSet::new));
            for (Hop hop : hops) {
                if (reached.add(place(hop.edge(), head.estate()))) {
                    Map<String, Set<String>> values = point.isWhole() ? labels.of(point) : labels.own(point);
                    values.keySet().removeIf(name -> point.isWhole() && !classifiesTables(name));
                    cause(hop, causes)
                            .ifPresent(cause -> found.computeIfAbsent(cause, any -> new ArrayList<>())
                                    .add(quote(point.address()) + " (" + Labels.describe(values) + ") starts to reach "
                                            + quote(hop.edge().to().label()) + "."));
                }
            }
        }
        return found;
    }

    private static boolean mayOpenAWay(Change change) {
        return switch (change.address().prefix()) {
            case JobKind.PREFIX, LineageKind.PREFIX, Catalog.DATABASE -> true;
            case Catalog.TABLE ->
                change.action() == Action.CREATE
                        || change.fields().stream()
                                .anyMatch(field -> field.isUnder(Keys.COLUMNS)
                                        && field.steps().size() == 2);
            default -> false;
        };
    }

    private boolean existed(Point point) {
        Items<ColumnSpec> columns = point.columns(base.estate());
        return point.isWhole()
                || columns.isEmpty()
                || columns.namedInAnyCase(point.column()).isKnown();
    }

    /** The same whether the table there is declared or not, so that importing it is no news. */
    private static String place(Edge edge, Estate estate) {
        return edge instanceof Edge.Synced sync
                ? (sync.dataSource() + "/" + sync.landing().destination()).toLowerCase(Locale.ROOT)
                : NativeIds.folded(NativeIds.of(Address.parse(edge.to().holder()), estate)
                        .orElse(edge.to().holder()));
    }

    /** The last job or lineage on the way that changed; or else a table on it, or its database. */
    private static Optional<Address> cause(Hop arrival, Set<Address> causes) {
        List<Hop> way = arrival.way();
        return way.stream()
                .map(hop -> hop.edge().carrier())
                .filter(causes::contains)
                .reduce((earlier, later) -> later)
                .or(() -> Stream.concat(
                                Stream.of(arrival.origin()), way.stream().map(Hop::point))
                        .map(point -> Address.parse(point.holder()))
                        .flatMap(table -> Stream.of(table, new Address(Catalog.DATABASE, table.scope())))
                        .filter(causes::contains)
                        .findFirst());
    }

    /** Sentences about each classification that a changed resource takes away or lowers. */
    List<String> lowered(Address address) {
        if (!Labels.BEARERS.contains(address.prefix())
                || base.estate().find(address).isEmpty()) {
            return List.of();
        }
        var before = new Labels(base.estate());
        var after = new Labels(head.estate());
        Point was = before.tableOf(address);
        Point now = after.tableOf(address);
        boolean isAnnotation = address.prefix().equals(Catalog.ANNOTATION);
        if (!isAnnotation && now.resource(head.estate()).isEmpty()) {
            return List.of();
        }
        Map<List<String>, List<String>> subjects = new LinkedHashMap<>();
        for (Point old :
                Stream.concat(Stream.of(was), before.columns(was).stream()).toList()) {
            var point = new Point(now.holder(), old.column());
            boolean gone = !old.isWhole()
                    && old.columns(base.estate()).named(old.column()).isKnown()
                    && !point.columns(head.estate()).named(old.column()).isKnown();
            Map<String, Set<String>> own = before.own(old);
            before.of(old).forEach((attribute, values) -> {
                // What a column only inherits on both sides is told of its table.
                boolean counts = own.containsKey(attribute)
                        ? !old.isWhole() || classifiesTables(attribute)
                        : after.own(point).containsKey(attribute);
                if (counts && !gone) {
                    lowering(attribute, values, after.of(point).getOrDefault(attribute, Set.of()))
                            .ifPresent(
                                    how -> subjects.computeIfAbsent(List.of(attribute, how), any -> new ArrayList<>())
                                            .add(
                                                    old.isWhole()
                                                            ? "the " + (isAnnotation ? Catalog.TABLE : address.prefix())
                                                            : quote(old.column())));
                }
            });
        }
        return subjects.entrySet().stream()
                .map(alike -> "The classification " + quote(alike.getKey().get(0)) + " of "
                        + Wording.some(alike.getValue(), COLUMNS_NAMED) + " "
                        + alike.getKey().get(1))
                .toList();
    }

    /** A policy says which values are the higher ones. Without one, an ENUM is taken to list the lowest first. */
    private Optional<String> lowering(String attribute, Set<String> was, Set<String> now) {
        String from = quote(String.join(", ", was));
        if (now.isEmpty()) {
            return Optional.of("is removed. It was " + from + ".");
        }
        List<String> levels = levels(attribute);
        ToIntFunction<Set<String>> rank =
                values -> values.stream().mapToInt(levels::indexOf).max().orElseThrow();
        boolean escapes = policy.stream().anyMatch(rule -> rule.counts(attribute, was) && !rule.counts(attribute, now));
        boolean enters = policy.stream().anyMatch(rule -> rule.counts(attribute, now) && !rule.counts(attribute, was));
        return Optional.of("is lowered from " + from + " to " + quote(String.join(", ", now)) + ".")
                .filter(any -> escapes || (!enters && rank.applyAsInt(now) < rank.applyAsInt(was)));
    }
}
