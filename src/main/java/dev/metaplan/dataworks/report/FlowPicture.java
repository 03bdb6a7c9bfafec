package dev.metaplan.dataworks.report;

import static dev.metaplan.dataworks.finding.Wording.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.change.Flow;
import dev.metaplan.dataworks.model.NumberedNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The flows of data as a Mermaid picture. */
final class FlowPicture {
    private static final int MOST_FLOWS = 40;

    private FlowPicture() {}

    /** Nodes have made-up ids, so that a name appears only as a label. */
    static String of(String title, List<Flow> all) {
        List<Flow> flows = joinShards(all);
        Map<String, String> ids = new LinkedHashMap<>();
        // What is written to and read from is one node.
        Set<String> sources = flows.stream().map(Flow::source).collect(toSet());
        Map<String, Boolean> edges = new LinkedHashMap<>();
        for (Flow flow : flows.subList(0, Math.min(flows.size(), MOST_FLOWS))) {
            String source = ids.computeIfAbsent("[" + Markdown.label(flow.source()) + "]", node -> "n" + ids.size());
            String job = ids.computeIfAbsent("([" + Markdown.label(flow.job()) + "])", node -> "n" + ids.size());
            String label = Markdown.label(flow.destination());
            String destination = ids.computeIfAbsent(
                    sources.contains(flow.destination()) ? "[" + label + "]" : "[(" + label + ")]",
                    node -> "n" + ids.size());
            edges.merge(source + " %s " + job, flow.removed(), Boolean::logicalAnd);
            edges.merge(job + " %s " + destination, flow.removed(), Boolean::logicalAnd);
        }
        List<String> lines = new ArrayList<>(List.of("flowchart LR"));
        ids.forEach((node, id) -> lines.add("  " + id + node));
        edges.forEach((edge, removed) -> lines.add("  " + edge.replace("%s", removed ? "-. no longer .->" : "-->")));
        String more = flows.size() > MOST_FLOWS
                ? "The picture shows " + MOST_FLOWS + " of " + flows.size() + " flows.\n\n"
                : "";
        return flows.isEmpty() ? "" : "### " + title + "\n\n" + Markdown.block("mermaid", lines) + more;
    }

    /** Tables whose names differ only in numbers, and that one job treats alike, are one node. */
    private static List<Flow> joinShards(List<Flow> flows) {
        return flows.stream()
                .collect(groupingBy(
                        flow -> List.of(
                                NumberedNames.skeleton(flow.source()),
                                flow.job(),
                                NumberedNames.skeleton(flow.destination()),
                                flow.removed()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(shards -> new Flow(
                        name(shards, Flow::source),
                        shards.get(0).job(),
                        name(shards, Flow::destination),
                        shards.get(0).removed()))
                .toList();
    }

    private static String name(List<Flow> shards, Function<Flow, String> end) {
        List<String> names = shards.stream().map(end).distinct().toList();
        List<String> patterns = NumberedNames.compact(names);
        return names.size() == 1
                ? names.get(0)
                : count(names.size(), "table") + ": " + patterns.get(0) + (patterns.size() > 1 ? " and others" : "");
    }
}
