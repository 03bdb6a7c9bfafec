package dev.metaplan.dataworks.exchange.report;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.text.address.NumberedNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The flows of data as a Mermaid picture. */
final class FlowPicture {
    private static final int MOST_FLOWS = 40;

    private FlowPicture() {}

    /** Too many flows for one picture are drawn between databases. */
    static String fitting(List<PicturedFlow> flows) {
        if (joinShards(flows).size() <= MOST_FLOWS) {
            return of("Flows", flows);
        }
        Stream<List<PicturedFlow>> pairs =
                Alike.by(flows, flow -> List.of(database(flow.source()), database(flow.destination())));
        return of(
                "Flows between databases",
                pairs.map(FlowPicture::betweenDatabases).toList());
    }

    private static PicturedFlow betweenDatabases(List<PicturedFlow> flows) {
        String from = database(flows.get(0).source());
        String to = database(flows.get(0).destination());
        long tables = flows.stream().map(PicturedFlow::destination).distinct().count();
        return new PicturedFlow(from, from + " to " + to + ": " + count(tables, "table"), to, false);
    }

    private static String database(String table) {
        return table.replaceFirst("(?s)(\\.|: ).*", "");
    }

    /** Nodes have made-up ids, so that a name appears only as a label. */
    static String of(String title, List<PicturedFlow> all) {
        List<PicturedFlow> flows = joinShards(all);
        Map<String, String> ids = new LinkedHashMap<>();
        // What is written to and read from is one node.
        Set<String> sources = flows.stream().map(PicturedFlow::source).collect(toSet());
        Map<String, Boolean> edges = new LinkedHashMap<>();
        for (PicturedFlow flow : flows.subList(0, Math.min(flows.size(), MOST_FLOWS))) {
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
    private static List<PicturedFlow> joinShards(List<PicturedFlow> flows) {
        Function<PicturedFlow, ?> likeness = flow -> List.of(
                NumberedNames.skeleton(flow.source()),
                flow.job(),
                NumberedNames.skeleton(flow.destination()),
                flow.removed());
        return Alike.by(flows, likeness)
                .map(shards -> new PicturedFlow(
                        name(shards, PicturedFlow::source),
                        shards.get(0).job(),
                        name(shards, PicturedFlow::destination),
                        shards.get(0).removed()))
                .toList();
    }

    private static String name(List<PicturedFlow> shards, Function<PicturedFlow, String> end) {
        List<String> names = shards.stream().map(end).distinct().toList();
        List<String> patterns = NumberedNames.compact(names);
        return names.size() == 1
                ? names.get(0)
                : count(names.size(), "table") + ": " + patterns.get(0) + (patterns.size() > 1 ? " and others" : "");
    }
}
