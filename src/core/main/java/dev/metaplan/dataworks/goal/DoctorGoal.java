package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.deploy.doctor.Probe;
import dev.metaplan.dataworks.deploy.doctor.ReadOnlyChecks;
import dev.metaplan.dataworks.exchange.report.Markdown;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.LedgerAccess;
import dev.metaplan.dataworks.goal.shared.ServiceAccess;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.call.Check;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.remote.git.GitCommand;
import dev.metaplan.dataworks.remote.ledger.Branch;
import dev.metaplan.dataworks.remote.ledger.SharedBranch;
import dev.metaplan.dataworks.remote.ledger.Snapshot;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** {@code doctor}: whether an environment can be deployed to. It needs only the project file to be valid. */
public record DoctorGoal(Invocation invocation) {
    private static final String LEDGER = "Ledger";

    public void run(String environmentName, boolean probe) {
        invocation.discardReports("doctor");
        Settings settings = new Validation(invocation).settings();
        Environment environment = settings.target(environmentName);
        Project project = invocation.load(environment.name());
        List<Check> checks = new ArrayList<>();
        try (var target = new ServiceAccess(invocation, environment)) {
            invocation.info("Examining " + target + ".");
            checks.addAll(new ReadOnlyChecks(
                            target.readOnly(), environment, target.endpoint(), project.estate(environment.name()))
                    .run());
            boolean reachable = checks.subList(0, 2).stream().noneMatch(Check::hasFailed);
            checks.add(ledger(settings, environment));
            if (probe) {
                checks.addAll(probe(target, reachable, environment));
            }
        }
        invocation.log().raw(Severity.INFO, Check.table(checks, Wording::oneLine));
        invocation.writeReport("doctor.md", String.join("\n", Check.table(checks, Markdown::escaped)) + "\n");
        long failed = checks.stream().filter(Check::hasFailed).count();
        if (failed > 0) {
            throw new Failure(count(failed, "check") + " failed. See above, or " + invocation.shown("doctor.md") + ".");
        }
        invocation.info("No check failed. See " + invocation.shown("doctor.md") + ".");
    }

    private List<Check> probe(ServiceAccess target, boolean reachable, Environment environment) {
        if (!reachable) {
            return List.of(Check.failed("Probe", "It needs the region and the credentials to be right."));
        } else if (!environment.catalog()) {
            return List.of(Check.failed(
                    "Probe", "It writes to the catalog, and this environment has catalog: false. Choose another."));
        }
        String name = "probe_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        invocation.info("Probing with objects called " + name + ". If this run is killed, remove them in the console.");
        return new Probe(target.service(name, call -> {}), name).run();
    }

    private Check ledger(Settings settings, Environment environment) {
        try (var access = LedgerAccess.open(invocation, settings, environment)) {
            Snapshot snapshot = access.read();
            Branch branch = access.ledger().branch();
            if (branch instanceof SharedBranch shared) {
                GitCommand.Result push = shared.tryPush();
                if (!push.succeeded()) {
                    return Check.failed(
                            LEDGER,
                            "Cannot push " + branch + ". A deploy needs a commit, and the right to push that branch. "
                                    + push.output());
                }
            }
            long pending = snapshot.pendingCount();
            if (snapshot.lock().isPresent()) {
                return Check.warning(
                        LEDGER,
                        branch + " is locked until " + snapshot.lock().get().expires()
                                + ". If no deploy is running, run dataworks:unlock.");
            } else if (!snapshot.doubt().isEmpty()) {
                return Check.warning(LEDGER, snapshot.doubt() + " The next deploy reads everything.");
            } else if (pending > 0) {
                return Check.warning(
                        LEDGER, branch + " has " + count(pending, "resource") + " pending. Deploy again to finish.");
            } else if (branch instanceof Branch.Local && !environment.isLocal()) {
                return Check.warning(
                        LEDGER, branch + " is kept in this clone alone. Add a remote before anyone else deploys.");
            }
            String held = " holds " + count(snapshot.entries().size(), "resource") + ".";
            return Check.ok(
                    LEDGER, branch + (snapshot.commit().isEmpty() ? " will be made by the first deploy." : held));
        } catch (Failure e) {
            return Check.failed(LEDGER, String.valueOf(e.getMessage()));
        }
    }
}
