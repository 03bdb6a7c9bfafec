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
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.kind.catalog.NativeIds;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.NumberedNames;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.JobSpec;
import dev.metaplan.dataworks.spec.TableSpec;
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
        Set<Point> ends = new HashSet<>();
        checkAnnotations(estate, labels, about);
        for (FlowRule rule : rules) {
            Map<String, Boolean> forbidden = new HashMap<>();
            Map<List<Object>, List<Hop>> breaches = new LinkedHashMap<>();
            for (Hop hop : graph.downstream(covered(rule, labels))) {
                if (hop.edge() instanceof Edge.Synced sync
                        && !graph.jobsReading(sync.dataSource()).isEmpty()
                        && ends.add(sync.to())) {
                    checkEnd(sync, graph, about);
                }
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
    private void checkDeclared(Resource job, FlowGraph graph, Function<Address, Findings> about) {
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
        if (spec.destination().startsWith("(")
                && rules.stream().noneMatch(rule -> rule.forbids(spec.destination()))
                && spec.destinationType().isKnown()) {
            about.apply(job.address())
                    .add(
                            Rule.UNCHECKED_FLOW,
                            spec.destinationType().at(),
                            "The destination names no data source, so no pattern under 'never' can match it",
                            "Give it a dataSourceName, or use 'only' in the policy.");
        }
    }

    /** The graph ends at a table that is not declared, but another job may take the data on from there. */
    private static void checkEnd(Edge.Synced sync, FlowGraph graph, Function<Address, Findings> about) {
        for (Resource job : sync.to().resource(graph.estate()).isPresent()
                ? List.<Resource>of()
                : graph.jobsReading(sync.dataSource())) {
            Preview.mappingFor(sync.landing().name(), job)
                    .filter(any -> !graph.edgesOf(job.address()).isEmpty())
                    .ifPresent(mapping -> about.apply(job.address())
                            .add(
                                    Rule.UNCHECKED_FLOW,
                                    mapping.at(),
                                    "This may take " + quote(sync.landing().destination()) + ", where " + sync.carrier()
                                            + " brings classified data, and that table is not declared",
                                    "Declare it, under a Database that has the dataSource " + quote(sync.dataSource())
                                            + " and is named like its schema."));
        }
    }

    private void checkAnnotations(Estate estate, Labels labels, Function<Address, Findings> about) {
        for (Resource annotation : estate.all(Catalog.ANNOTATION)) {
            Point table = labels.tableOf(annotation.address());
            List<String> parts =
                    Stream.of(annotation.address().path().split(":+", -1)).toList();
            boolean isLoose = table.resource(estate).isEmpty()
                    && Stream.concat(Stream.of(table), labels.columns(table).stream())
                            .anyMatch(point -> rules.stream().anyMatch(rule -> rule.covers(labels.of(point))));
            estate.named(Catalog.TABLE, parts.get(parts.size() - 1)).stream()
                    .filter(twin -> isLoose
                            && twin.external()
                            && parts.contains(twin.address().segment(2))
                            && NativeIds.of(twin.address(), estate).isEmpty())
                    .findFirst()
                    .ifPresent(twin -> about.apply(annotation.address())
                            .add(
                                    Rule.UNCHECKED_FLOW,
                                    new TableSpec(annotation.spec()).id().at(),
                                    "This may be " + twin.address()
                                            + ", but nothing says so, and the policy does not follow its classification",
                                    "Give that table's Database its native 'id'."));
        }
    }
}
