package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.Neighbourhood;
import dev.metaplan.dataworks.exchange.report.FlowsReport;
import dev.metaplan.dataworks.exchange.report.ImpactReport;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Overview;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.text.document.Json;
import java.util.List;

/** {@code impact}: where the data of one resource or column goes, and where it comes from. */
public record ImpactGoal(Invocation invocation, boolean wholeBuild) {
    public void run(String environmentName, String of) {
        invocation.discardReports(of.isBlank() ? "flows" : "impact");
        Overview overview = Overview.of(invocation, environmentName, wholeBuild);
        if (of.isBlank()) {
            List<Edge> edges = FlowGraph.betweenEnds(overview.estate()).toList();
            invocation.writeReport("flows.json", file -> FlowsReport.write(edges, file));
            invocation.info("Wrote " + count(edges.size(), "edge") + " to " + invocation.shown("flows.json")
                    + ", as declared for " + overview.environment()
                    + ". To follow one table or column, add -Ddataworks.of=<name>.");
            return;
        }
        var report = new ImpactReport(Neighbourhood.of(of.strip(), overview.estate()), overview.environment());
        invocation.writeReport("impact.json", Json.pretty(report.json()));
        invocation.writeReport("impact.md", report.markdown());
        report.print(invocation.log());
        invocation.info("As declared for " + overview.environment() + ". See " + invocation.shown("impact.md") + ".");
    }
}
