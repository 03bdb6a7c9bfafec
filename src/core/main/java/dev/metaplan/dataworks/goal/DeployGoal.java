package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.Outcome;
import dev.metaplan.dataworks.deploy.plan.Plan;
import dev.metaplan.dataworks.deploy.plan.Planned;
import dev.metaplan.dataworks.deploy.plan.Planner;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.deploy.run.Deployer;
import dev.metaplan.dataworks.deploy.run.Result;
import dev.metaplan.dataworks.deploy.run.Termination;
import dev.metaplan.dataworks.exchange.report.Report;
import dev.metaplan.dataworks.goal.deploying.DeployInput;
import dev.metaplan.dataworks.goal.deploying.DeployOptions;
import dev.metaplan.dataworks.goal.deploying.OtherLedgers;
import dev.metaplan.dataworks.goal.deploying.ReviewedPlan;
import dev.metaplan.dataworks.goal.shared.EmulatorStandIns;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.LedgerAccess;
import dev.metaplan.dataworks.goal.shared.ServiceAccess;
import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.git.Checkout;
import dev.metaplan.dataworks.remote.ledger.Header;
import dev.metaplan.dataworks.remote.ledger.Lease;
import dev.metaplan.dataworks.remote.ledger.Run;
import dev.metaplan.dataworks.remote.ledger.Snapshot;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.Placeholders;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** {@code deploy}: validates, locks, plans, applies, reads back and records. */
public record DeployGoal(Invocation invocation, DeployOptions options) {
    // The modules of a parallel build take turns: they share a repository, and may declare the same job.
    private static final Map<Path, Object> TURNS = new ConcurrentHashMap<>();

    public Report run() {
        invocation.discardReports("deploy");
        Optional<ReviewedPlan> reviewed =
                reportingFailure(() -> options.reviewedPlan().map(ReviewedPlan::read));
        try (DeployInput input = reportingFailure(() -> DeployInput.prepare(invocation, options, true));
                var target = reportingFailure(() -> new ServiceAccess(invocation, input.environment()))) {
            EmulatorStandIns.provide(target, input.environment(), input.estate(), invocation);
            Path shared = input.ledger().checkout().map(Checkout::workTree).orElse(invocation.project());
            synchronized (TURNS.computeIfAbsent(shared, any -> new Object())) {
                OtherLedgers others = reportingFailure(() -> OtherLedgers.of(input));
                Run run = describe(input);
                Lease lease = reportingFailure(() -> lock(input, others, run));
                try (var termination = Termination.watch(lease, invocation.log())) {
                    Applied applied =
                            applyOrUnlock(lease, () -> apply(input, target, others, reviewed, lease, termination));
                    return finish(input, lease, applied);
                }
            }
        }
    }

    private record Applied(List<Result> results, Report report, Client client) {}

    /** The plan is out of reach by the time that this unlocks, so there is room for that even if memory has run out. */
    private Applied applyOrUnlock(Lease lease, Supplier<Applied> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            release(lease, lease.hasBegun() ? "Unlock after a failure" : "Unlock without deploying");
            if (e instanceof OutOfMemoryError) {
                throw new Failure(
                        "The deploy ran out of memory. Give Maven more, as with MAVEN_OPTS=-Xmx2g, and deploy again; nothing is done twice.",
                        e);
            }
            throw e;
        }
    }

    private Applied apply(
            DeployInput input,
            ServiceAccess target,
            OtherLedgers others,
            Optional<ReviewedPlan> reviewed,
            Lease lease,
            Termination termination) {
        var planning = new AtomicBoolean(true);
        Service service = target.service(lease.runId(), call -> {
            if (planning.get() && termination.isRequested()) {
                throw new Failure("The process was told to stop. Nothing was written.");
            }
            lease.keepAlive();
        });
        Planner planner = reportingFailure(() -> input.planner(service, lease.start(), others, invocation.log()));
        Plan plan = reportingFailure(() -> input.plan(planner, others));
        String signer = reportingFailure(() -> input.proveAccount(plan, planner, target.signer()));
        planning.set(false);
        Report planned = reviewed.isPresent()
                ? PlanGoal.report(plan, planner, input, target)
                : PlanGoal.outline(plan, planner, input, target);
        requireApproval(plan, planned, reviewed, planner, input);
        planned.notes().stream().filter(note -> !plan.advice().contains(note)).forEach(invocation.log()::info);
        input.sourceToRecord(lease.start()).ifPresent(source -> lease.stage(source.signedBy(signer)));
        List<Result> results = reportingFailure(() -> begin(plan, planner, input, lease, termination))
                .run();
        return new Applied(results, report("Deployed to " + target + ".", planned, results, planner), service.client());
    }

    private Run describe(DeployInput input) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Actor", LedgerAccess.actor(invocation.variables()));
        facts.put("Checkout", input.source().map(Header.Source::checkout).orElse(""));
        facts.put("Allow", options.allow());
        facts.put("Only", options.only());
        facts.put("Rollback", options.ref());
        facts.put("Rotate", options.rotate().isEmpty() ? "" : "true");
        facts.put("Refresh", options.refresh() ? "true" : "");
        options.reviewedPlan().ifPresent(file -> facts.put("Reviewed-Plan", String.valueOf(file.getFileName())));
        return new Run(
                UUID.randomUUID().toString(),
                LedgerAccess.holder(invocation.variables()),
                List.copyOf(facts.entrySet()));
    }

    /** Each project marks a job as pending and then looks at the others, so of two that race, at least one sees the other. */
    private static Deployer begin(Plan plan, Planner planner, DeployInput input, Lease lease, Termination termination) {
        Deployer deployer = Deployer.begin(plan, planner, lease, termination::isRequested);
        try {
            if (plan.items().stream().anyMatch(OtherLedgers::createsJob)
                    && OtherLedgers.of(input).judge(plan).isRefused()) {
                throw new Failure(
                        "Another project has just begun to deploy some of the same resources. Nothing was written; run again.");
            }
            return deployer;
        } catch (Failure e) {
            deployer.abandon();
            throw e;
        }
    }

    private Report finish(DeployInput input, Lease lease, Applied applied) {
        List<Outcome> outcomes = applied.results().stream().map(Result::outcome).toList();
        boolean complete = outcomes.stream().allMatch(Outcome.APPLIED::equals);
        if (complete && Only.of(options.only()).isAll()) {
            lease.settleDoubt();
        }
        String totals = Arrays.stream(Outcome.values())
                .map(outcome -> Collections.frequency(outcomes, outcome) + " " + Wording.word(outcome))
                .collect(joining(", "));
        String commit = input.source()
                .map(source -> " " + source.commit().substring(0, 12))
                .orElse("");
        release(
                lease,
                "Deploy" + commit + " to " + input.environment().name() + ": " + totals + "\n"
                        + summary(applied.results()));
        invocation.publish(applied.report());
        String calls = count(applied.client().callsMade(), "call");
        invocation.info("Deploy: " + totals + ", in " + calls + ". See " + invocation.shown("deploy.json") + ".");
        Optional<String> cutShort = lease.lost().or(applied.client()::fatal).map(Throwable::getMessage);
        if (cutShort.isPresent() || !complete) {
            throw new Failure("The deploy is incomplete: " + totals + ". "
                    + cutShort.orElse("Mend what is reported above and deploy again; nothing is done twice."));
        }
        return applied.report();
    }

    /** A run that fails before its first write leaves a report too, which says that it changed nothing, and why. */
    private <T> T reportingFailure(Supplier<T> step) {
        try {
            return step.get();
        } catch (Failure e) {
            Mapping facts = Mapping.empty().with("error", String.valueOf(e.getMessage()));
            invocation.publish(new Report("deploy", "Nothing was deployed.", List.of(), List.of(), List.of(), facts));
            throw e;
        }
    }

    private Lease lock(DeployInput input, OtherLedgers others, Run run) {
        LedgerAccess access = input.ledger();
        Snapshot snapshot = access.read(input.estate());
        // Only one process can have the emulator's data open, so a lock on its ledger is that of a dead run.
        if (input.environment().isLocal() && snapshot.lock().isPresent()) {
            access.unlock(invocation);
            snapshot = access.read(input.estate());
        }
        input.outdated(snapshot).ifPresent(reason -> {
            throw new Failure(reason);
        });
        Snapshot start = others.doubting(snapshot);
        return Lease.acquire(access.ledger(), start, access.target(), run, invocation.timing(), invocation.log());
    }

    /** Everything that can refuse a deploy does so here, before the first write. */
    private void requireApproval(
            Plan plan, Report planned, Optional<ReviewedPlan> reviewed, Planner planner, DeployInput input) {
        Optional<String> refusal = reviewed.flatMap(approved -> approved.differenceFrom(planned))
                .or(() -> plan.isRefused()
                        ? Optional.of("The deploy refuses " + count(plan.refusals(), "change") + "; see above.")
                        : Optional.empty())
                .or(() -> input.environment().isLocal() ? Optional.empty() : missingSecrets(plan, planner));
        if (refusal.isPresent()) {
            List<Result> skipped = plan.changes().stream()
                    .map(change -> new Result(change, Outcome.SKIPPED, ""))
                    .toList();
            invocation.publish(report(planned.summary(), planned, skipped, planner));
            throw new Failure(refusal.get() + " Nothing was written.");
        }
    }

    private static Optional<String> missingSecrets(Plan plan, Planner planner) {
        Placeholders placeholders = planner.service().session().secrets().placeholders();

        Set<String> garbled = new TreeSet<>();
        Set<String> missing = new TreeSet<>();
        for (Planned item : plan.writes()) {
            HoldsCredentials.of(item.kind()).secretTexts(item.target()).forEach(text -> {
                garbled.addAll(placeholders.garbled(text));
                missing.addAll(placeholders.missing(text));
            });
        }
        if (!garbled.isEmpty()) {
            return Optional.of("These environment variables hold secrets that Java cannot decode in this locale: "
                    + String.join(", ", garbled) + ". Set LC_ALL=C.UTF-8.");
        }
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("These environment variables hold secrets that the deploy needs, and are not set: "
                        + String.join(", ", missing) + ".");
    }

    /** A failure to release is reported through {@link Lease#lost}, and must not hide an earlier one. */
    private void release(Lease lease, String message) {
        try {
            lease.release(message);
        } catch (Failure e) {
            invocation.log().error(String.valueOf(e.getMessage()));
        }
    }

    private static String summary(List<Result> results) {
        return results.stream()
                .limit(200)
                .map(result -> "\n"
                        + Wording.oneLine(Wording.word(result.outcome()) + " "
                                + Wording.word(result.change().action()) + " "
                                + result.change().address()))
                .collect(joining());
    }

    private static Report report(String summary, Report planned, List<Result> results, Planner planner) {
        String environment = planned.facts().text("environment");
        List<Report.Item> items = results.stream()
                .map(result -> Report.Item.of(result.change(), environment).done(result.outcome(), result.error()))
                .toList();
        Mapping facts = planned.facts()
                .filter(fact -> List.of("environment", "source").contains(fact.key()))
                .with("calls", Scalar.of(planner.service().client().callsMade()));
        return new Report("deploy", summary, items, List.of(), List.of(), facts);
    }
}
