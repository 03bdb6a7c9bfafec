package dev.metaplan.dataworks.analysis.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Gaps;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Spread;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.sql.script.Reading;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where classified data goes in one estate, and what keeps the answer from being complete.
 *
 * @param subject what counts as classified, in words
 */
public record Audit(String subject, List<Classified> columns, List<Declassified> declassified, List<Unread> unread) {
    /** A column, or a table or entity that has none. */
    public record Classified(Asset asset, String values, List<Arrival> arrivals, List<Mask> masks) {}

    /** By a shortest path. */
    public record Arrival(Hop hop, boolean forbidden) {}

    /** An edge on which the classification ends. */
    public record Mask(Edge edge, String functions) {}

    public record Declassified(Asset column, String attribute, String reason, Position at) {}

    /** The asset is one with classified data that it may read. */
    public record Unread(Address carrier, Reading.Unread code, Optional<Asset> mayRead) {}

    /** The attributes are audited in all their values, beside what the rules cover. With neither, every ENUM is. */
    public static Audit of(Estate estate, List<FlowRule> rules, List<String> attributes) {
        var graph = new FlowGraph(estate);
        var gaps = new Gaps(graph);
        var labels = new Labels(estate);
        labels.requireAttributes(attributes);
        List<String> whole = rules.isEmpty() && attributes.isEmpty()
                ? labels.attributes().stream()
                        .filter(name -> !labels.levels(name).orElse(List.of()).isEmpty())
                        .toList()
                : attributes;
        if (rules.isEmpty() && whole.isEmpty()) {
            throw new Failure(
                    "Nothing says what is classified. Add 'flows' under conventions, or name a custom attribute with -Ddataworks.attributes.");
        }
        List<Classified> columns = new ArrayList<>();
        for (FlowRule rule : rules) {
            var verdicts = new Verdicts(rule, gaps, estate);
            FlowPolicy.covered(rule, labels, graph)
                    .forEach(origin -> columns.add(follow(
                            graph,
                            origin,
                            rule.attributes(),
                            rule.masks(),
                            hop -> verdicts.forbidden(hop).isPresent())));
        }
        for (String name : whole) {
            List<String> masks = FlowRule.masksOf(name, rules);
            labels.having(name)
                    .filter(asset ->
                            rules.stream().noneMatch(rule -> rule.names(name) && rule.covers(labels.of(asset))))
                    .forEach(origin -> columns.add(follow(graph, origin, Set.of(name), masks, hop -> false)));
        }
        Map<List<Object>, Classified> merged = new LinkedHashMap<>();
        columns.forEach(column -> merged.merge(List.of(column.asset(), column.values()), column, Audit::both));
        String subject = Stream.concat(rules.stream().map(FlowRule::subject), whole.stream())
                .distinct()
                .collect(joining("; "));
        return new Audit(
                subject,
                merged.values().stream()
                        .sorted(Comparator.comparing(column -> column.asset().address()))
                        .toList(),
                declassified(labels),
                unread(estate, columns));
    }

    private static Classified follow(
            FlowGraph graph, Asset origin, Set<String> attributes, List<String> masks, Predicate<Hop> forbidden) {
        List<Hop> hops = Spread.of(graph, List.of(origin), attributes, masks);
        List<Mask> ends = Stream.concat(Stream.of(origin), hops.stream().map(Hop::asset))
                .distinct()
                .flatMap(asset -> graph.leaving(asset).stream())
                .filter(edge -> edge.how().carriesData() && !edge.carries(masks))
                .distinct()
                .map(edge -> new Mask(edge, String.join(", ", new TreeSet<>(edge.masks()))))
                .toList();
        Map<String, Set<String>> values = new Labels(graph.estate()).of(origin);
        values.keySet().retainAll(attributes);
        return new Classified(
                origin,
                Labels.describe(values),
                once(hops.stream()
                        .filter(hop -> !hop.asset().equals(origin))
                        .map(hop -> new Arrival(hop, forbidden.test(hop)))),
                ends);
    }

    /** One for each place and each carrier that brings the data there. */
    private static List<Arrival> once(Stream<Arrival> arrivals) {
        return List.copyOf(arrivals.collect(toMap(
                        arrival -> List.of(
                                arrival.hop().asset(), arrival.hop().edge().carrier()),
                        arrival -> arrival,
                        (first, later) -> later.forbidden() && !first.forbidden() ? later : first,
                        LinkedHashMap::new))
                .values());
    }

    /** Of a column that two rules cover. */
    private static Classified both(Classified one, Classified other) {
        return new Classified(
                one.asset(),
                one.values(),
                once(Stream.concat(one.arrivals().stream(), other.arrivals().stream())),
                Stream.concat(one.masks().stream(), other.masks().stream())
                        .distinct()
                        .toList());
    }

    private static List<Declassified> declassified(Labels labels) {
        return Kinds.all(labels.estate(), Capability.HOLDS_ROWS).stream()
                .flatMap(table -> labels.declassifying(table).stream())
                .flatMap(column -> labels.declassified(column).stream()
                        .map(entry -> new Declassified(
                                column, entry.key(), entry.value().text(), entry.at())))
                .toList();
    }

    private static List<Unread> unread(Estate estate, List<Classified> columns) {
        var holdings = new Holdings(
                columns.stream().map(Classified::asset).toList(),
                columns.stream()
                        .flatMap(column -> column.arrivals().stream())
                        .map(Arrival::hop)
                        .toList());
        return Kinds.carriers(estate).stream()
                .flatMap(carrier -> Kinds.edgesOf(carrier).unread(carrier).stream()
                        .map(code -> new Unread(
                                carrier.address(), code, holdings.readBy(code).map(Holdings.Holding::asset))))
                .toList();
    }
}
