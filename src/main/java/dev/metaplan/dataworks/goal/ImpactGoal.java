package dev.metaplan.dataworks.goal;

import dev.metaplan.dataworks.document.Json;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.flow.Neighbourhood;
import dev.metaplan.dataworks.load.Project;
import dev.metaplan.dataworks.model.Environment;
import dev.metaplan.dataworks.report.ImpactReport;

/** {@code impact}: where the data of one resource or column goes, and where it comes from. */
public final class ImpactGoal {
    private final Invocation invocation;

    public ImpactGoal(Invocation invocation) {
        this.invocation = invocation;
    }

    public void run(String environmentName, String of) {
        invocation.discardReports("impact");
        if (of.isBlank()) {
            throw new Failure(
                    "Say what to follow with -Ddataworks.of=<address>, as in table/lake/main/shop/orders or column/lake/main/shop/orders/id.");
        }
        Project project = new ValidateGoal(invocation).run(environmentName);
        Environment environment = project.settings().targetOrCatalog(environmentName);
        var report =
                new ImpactReport(Neighbourhood.of(of.strip(), project.estate(environment.name())), environment.name());
        invocation.writeReport("impact.json", Json.pretty(report.json()));
        invocation.writeReport("impact.md", report.markdown());
        report.print(invocation.log());
        invocation.log().info("As declared for " + environment.name() + ". See " + invocation.shown("impact.md") + ".");
    }
}
