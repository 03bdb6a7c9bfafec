package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.count;
import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.flow.Edge;
import dev.metaplan.dataworks.flow.FlowGraph;
import dev.metaplan.dataworks.flow.FlowRule;
import dev.metaplan.dataworks.flow.Hop;
import dev.metaplan.dataworks.flow.Labels;
import dev.metaplan.dataworks.flow.Point;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.NumberedNames;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.JobSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Classified columns may reach only the data sources that the team allows. */
public record FlowPolicy(List<FlowRule> rules) implements EstateCheck {
    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        if (rules.isEmpty()) {
            return;
        }
        var graph = new FlowGraph(estate);
        var labels = new Labels(estate);
        estate.all(JobKind.PREFIX).forEach(job -> checkDeclared(job, graph, about));
        for (FlowRule rule : rules) {
            Map<String, Boolean> forbidden = new HashMap<>();
            Map<List<Object>, List<Hop>> breaches = new LinkedHashMap<>();
            for (Hop hop : graph.downstream(covered(rule, labels))) {
                if (hop.edge() instanceof Edge.Synced sync
                        && forbidden.computeIfAbsent(sync.dataSource(), rule::forbids)) {
                    // Shards, and all the columns of a table that is classified as a whole, make one finding.
                    String column = labels.own(hop.origin()).keySet().stream().anyMatch(rule::names)
                            ? hop.origin().column()
                            : "";
                    breaches.computeIfAbsent(
                                    List.of(
                                            sync.carrier(),
                                            NumberedNames.skeleton(hop.origin().holder()),
                                            column),
                                    any -> new ArrayList<>())
                            .add(hop);
                }
            }
            breaches.values().forEach(alike -> report(alike, rule, labels, about));
        }
    }

    private static List<Point> covered(FlowRule rule, Labels labels) {
        return labels.labelled(rule::names, rule::names).stream()
                .flatMap(point ->
                        point.isWhole() && !point.columns(labels.estate()).isEmpty()
                                ? labels.columns(point).stream()
                                : Stream.of(point))
                .distinct()
                .filter(point -> rule.covers(labels.of(point)))
                .toList();
    }

    private static void report(List<Hop> alike, FlowRule rule, Labels labels, Function<Address, Findings> about) {
        Hop first = alike.get(0);
        var sync = (Edge.Synced) first.edge();
        Map<String, Set<String>> values = labels.of(first.origin());
        values.keySet().removeIf(attribute -> !rule.names(attribute));
        long others = alike.stream().map(Hop::origin).distinct().count() - 1;
        about.apply(sync.carrier())
                .add(
                        Rule.FORBIDDEN_FLOW,
                        sync.landing().mapping().at(),
                        Wording.oneLine("Data with " + Labels.describe(values) + " may not reach "
                                + quote(sync.dataSource()) + ": " + String.join(" -> ", first.path())
                                + (others == 0 ? "" : ", and " + count(others, "more column") + " in the same way")),
                        Wording.oneLine(
                                (rule.reason().isEmpty() ? "" : rule.reason().replaceFirst("[.。]?\\s*$", ". "))
                                        + "Leave the table out of the job, or waive this finding with a reason."));
    }

    /** What the graph cannot see must not pass for allowed. */
    private static void checkDeclared(Resource job, FlowGraph graph, Function<Address, Findings> about) {
        var spec = new JobSpec(job.spec());
        Set<Position> followed = new HashSet<>();

        for (Edge edge : graph.edgesOf(job.address())) {
            followed.add(((Edge.Synced) edge).landing().mapping().at());
        }
        spec.mappings().stream()
                .filter(mapping -> mapping.isKnown() && !followed.contains(mapping.at()))
                .findFirst()
                .ifPresent(mapping -> about.apply(job.address())
                        .add(
                                Rule.UNCHECKED_FLOW,
                                mapping.at(),
                                "The tables that this takes from " + quote(spec.source())
                                        + " are not declared, so the flow policy cannot be checked",
                                "Import them, under a Database that has this dataSource."));
        if (spec.destination().startsWith("(") && spec.destinationType().isKnown()) {
            about.apply(job.address())
                    .add(
                            Rule.UNCHECKED_FLOW,
                            spec.destinationType().at(),
                            "The destination names no data source, so no pattern under 'never' can match it",
                            "Give it a dataSourceName, or use 'only' in the policy.");
        }
    }
}
