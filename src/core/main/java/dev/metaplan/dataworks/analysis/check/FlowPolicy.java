package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Gaps;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Spread;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.ReadFromCode;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Classified columns may reach only the places that the team allows. Wherever the graph cannot tell, that is an error too. */
public record FlowPolicy(List<FlowRule> rules) implements EstateCheck {

    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        if (rules.isEmpty()) {
            return;
        }
        var graph = new FlowGraph(estate);
        var gaps = new Gaps(graph);
        var unchecked = new UncheckedFlows(graph, gaps, about);
        var labels = new Labels(estate);
        for (FlowRule rule : rules) {
            List<Asset> origins = covered(rule, labels, graph);
            List<Hop> hops = Spread.of(graph, origins, rule.attributes(), rule.masks());
            var verdicts = new Verdicts(rule, gaps, estate);
            Map<List<Object>, List<Hop>> breaches = new LinkedHashMap<>();
            List<Hop> allowed = new ArrayList<>();
            for (Hop hop : hops) {
                if (verdicts.forbidden(hop).isPresent()) {
                    // Shards, and all the columns of a table that is classified as a whole, make one finding.
                    String column = labels.own(hop.origin()).keySet().stream().anyMatch(rule::names)
                            ? hop.origin().column()
                            : "";
                    List<String> shards = NumberedNames.skeleton(hop.origin().holder());
                    Position at = hop.edge().names().isPresent()
                            ? Position.NONE
                            : hop.edge().at();
                    breaches.computeIfAbsent(
                                    List.of(hop.edge().carrier(), at, shards, column), any -> new ArrayList<>())
                            .add(hop);
                } else {
                    allowed.add(hop);
                }
            }
            breaches.values()
                    .forEach(alike ->
                            report(alike, verdicts.forbidden(alike.get(0)).orElseThrow(), rule, labels, about));
            unchecked.checkValues(rule);
            unchecked.checkDestinations(rule, allowed);
            unchecked.checkGaps(rule, origins, hops);
            new UncheckedCode(graph, rule, unchecked).check(origins, hops, allowed);
        }
        unchecked.checkSources();
    }

    /** Lineage may start at a table or column that only inherits its classification, and that no file lists. */
    static List<Asset> covered(FlowRule rule, Labels labels, FlowGraph graph) {
        return Stream.concat(labels.labelled(rule::names, rule::names).stream(), graph.namedStarts())
                .flatMap(labels::byColumn)
                .distinct()
                .filter(asset -> rule.covers(labels.of(asset)))
                .toList();
    }

    private static void report(
            List<Hop> alike, String place, FlowRule rule, Labels labels, Function<Address, Findings> about) {
        Hop first = alike.get(0);
        long others = alike.stream().map(Hop::origin).distinct().count() - 1;
        String message = "Data with " + rule.describe(labels.of(first.origin())) + " may not reach " + quote(place)
                + ": " + first.told()
                + (others == 0 ? "" : ", and " + Wording.count(others, "more column") + " in the same way");
        String hint = (rule.reason().isEmpty() ? "" : rule.reason().replaceFirst("[.。]?\\s*$", ". "))
                + (first.edge().names().isPresent()
                        ? "Leave the table out of the job"
                        : Kinds.of(first.edge().carrier()) instanceof ReadFromCode
                                ? "Leave the value out, mask it, declassify the column that gets it"
                                : "Stop what moves this data")
                + ", or waive this finding with a reason.";
        about.apply(first.edge().carrier())
                .add(Rule.FORBIDDEN_FLOW, first.edge().at(), Wording.oneLine(message), Wording.oneLine(hint));
    }
}
