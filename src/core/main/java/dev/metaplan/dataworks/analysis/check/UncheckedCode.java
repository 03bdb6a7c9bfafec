package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.analysis.check.Holdings.Holding;
import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.ReadFromCode;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.sql.script.Reading;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reports where classified data may pass through code unseen: a statement that was not read, or a table whose name is filled in later. */
record UncheckedCode(FlowGraph graph, FlowRule rule, UncheckedFlows unchecked) {
    private static final String PARAMETER =
            "Give the parameter's value under 'parameters' in the entry under 'tasks'." + UncheckedFlows.OR_WAIVE;

    void check(List<Asset> origins, List<Hop> hops, List<Hop> allowed) {
        var holdings = new Holdings(origins, hops);
        for (Resource carrier : Kinds.carriers(graph.estate())) {
            for (Reading.Unread code : Kinds.edgesOf(carrier).unread(carrier)) {
                holdings.readBy(code)
                        .ifPresent(
                                holding -> unchecked.report(
                                        carrier.address(),
                                        code.at(),
                                        () -> "This is not read, and it may take "
                                                + holding.asset().address() + ", which has " + data(holding),
                                        "Mend it, or declare a Lineage for what it moves and waive this finding with a reason."));
            }
        }
        checkNames(holdings.byTable());
        allowed.stream()
                .filter(hop -> Kinds.of(hop.edge().carrier()) instanceof ReadFromCode
                        && hop.edge().target().isEmpty())
                .forEach(this::checkArrival);
    }

    private String data(Holding holding) {
        return "data with " + rule.describe(new Labels(graph.estate()).of(holding.origin()));
    }

    /** A table with a parameter in its name may be any that fits. */
    private void checkNames(Map<String, Holding> holdings) {
        List<Holding> vague = holdings.values().stream()
                .filter(holding -> Variables.areIn(holding.asset().holder()))
                .toList();
        Stream<Asset> starts = vague.isEmpty()
                ? graph.namedStarts().filter(start -> Variables.areIn(start.holder()))
                : graph.edges().map(Edge::from);
        for (Asset start : starts.map(Asset::whole).distinct().toList()) {
            if (!holdings.containsKey(start.holder())) {
                (Variables.areIn(start.holder()) ? holdings.values() : vague)
                        .stream()
                                .filter(holding -> mayBe(start, holding.asset()) || mayBe(holding.asset(), start))
                                .findFirst()
                                .ifPresent(holding -> reportTaking(start, holding));
            }
        }
    }

    private void reportTaking(Asset start, Holding holding) {
        Supplier<String> message = () -> "This takes " + start.holder() + ", which may be "
                + holding.asset().holder() + " and have " + data(holding);
        graph.leaving(start).stream()
                .filter(edge -> edge.carries(rule.masks()))
                .findFirst()
                .ifPresent(edge -> unchecked.report(edge, message, PARAMETER));
    }

    /** A name that is one parameter may bring its own database. */
    private static boolean mayBe(Asset vague, Asset other) {
        return Variables.areIn(vague.holder())
                && Variables.fitting(vague.holder().replaceFirst("[^/]*/(\\$\\{[^}/]*})$", "$1"))
                        .test(other.holder());
    }

    /** SQL names no data source, so the files must say what its destination is. */
    private void checkArrival(Hop hop) {
        Edge edge = hop.edge();
        Supplier<String> arrives = () -> unchecked.arrival(rule, hop);
        if (edge.to()
                        .databaseAddress()
                        .filter(database -> Variables.areIn(database.name()))
                        .isPresent()
                || edge.to().tableName().matches("\\$\\{[^}]*}")) {
            unchecked.report(edge, () -> arrives.get() + ", which may be in any database", PARAMETER);
        } else if (rule.hasOnly()
                && !rule.listsAddresses()
                && !edge.to().databaseAddress().equals(edge.from().databaseAddress())
                && edge.to()
                        .database(graph.estate())
                        .filter(database ->
                                new DatabaseSpec(database.spec()).dataSource().isKnown())
                        .isEmpty()) {
            unchecked.report(
                    edge,
                    () -> arrives.get() + ", and the files do not say whether 'only' allows that database",
                    "Declare its Database with its 'dataSource', or list addresses under 'only'."
                            + UncheckedFlows.OR_WAIVE);
        }
    }
}
