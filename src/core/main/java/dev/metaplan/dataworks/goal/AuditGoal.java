package dev.metaplan.dataworks.goal;

import dev.metaplan.dataworks.analysis.check.Audit;
import dev.metaplan.dataworks.analysis.settings.Conventions;
import dev.metaplan.dataworks.exchange.report.AuditReport;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Overview;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.Drafts;
import java.io.IOException;

/** {@code audit}: where all classified data goes, for an auditor. It answers while the policy is broken. */
public record AuditGoal(Invocation invocation, boolean wholeBuild) {
    private static final String WORKBOOK = "audit.xlsx";

    public void run(String environmentName, String attributes) {

        invocation.discardReports("audit");
        Overview overview = Overview.of(invocation, environmentName, wholeBuild);
        Conventions conventions = overview.conventions();
        var report = new AuditReport(
                Audit.of(overview.estate(), conventions.flows(), Wording.items(attributes)),
                overview.environment(),
                overview.findings(),
                conventions.waiversOfFlows());
        invocation.writeReport("audit.md", report.markdown());
        try {
            Drafts.replace(invocation.output().resolve(WORKBOOK), report::writeWorkbook);
        } catch (IOException e) {
            throw new Failure(
                    "Cannot write " + invocation.shown(WORKBOOK) + ": " + e
                            + ". If a spreadsheet has it open, close it.",
                    e);
        }
        report.summary().forEach(invocation.log()::info);
        invocation.log().info("See " + invocation.shown(WORKBOOK) + " or " + invocation.shown("audit.md") + ".");
    }
}
