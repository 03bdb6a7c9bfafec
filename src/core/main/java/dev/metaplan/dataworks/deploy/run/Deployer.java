package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toConcurrentMap;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Outcome;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.deploy.plan.Forecast;
import dev.metaplan.dataworks.deploy.plan.Plan;
import dev.metaplan.dataworks.deploy.plan.Planned;
import dev.metaplan.dataworks.deploy.plan.Planner;
import dev.metaplan.dataworks.deploy.plan.Progress;
import dev.metaplan.dataworks.deploy.plan.ResourcePlanner;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Receipt;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.ledger.Entry;
import dev.metaplan.dataworks.remote.ledger.Lease;
import dev.metaplan.dataworks.remote.ledger.Pending;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Carries out a plan that nothing refuses. Every address is marked pending before the first write, and only a verified
 * read-back clears its mark. A failure skips what depends on it.
 */
public final class Deployer {
    private final Plan plan;
    private final Service service;
    private final ResourcePlanner planner;
    private final StalePlanGuard stalePlanGuard;
    private final Lease lease;
    private final Dependencies dependencies;
    private final Progress progress;
    private final BooleanSupplier toldToStop;
    private final Log log;
    private final Map<Address, Result> results = new ConcurrentHashMap<>();
    private final Map<Address, Writer> waiting = new ConcurrentHashMap<>();

    private Deployer(Plan plan, Planner planner, Lease lease, BooleanSupplier toldToStop) {
        this.toldToStop = toldToStop;
        this.log = planner.log();
        this.plan = plan;
        this.service = planner.service();
        this.planner = new ResourcePlanner(planner);
        Map<Address, Planned> latest = plan.items().stream().collect(toConcurrentMap(Planned::address, item -> item));
        this.stalePlanGuard = new StalePlanGuard(this.planner, planner.judge(), service, lease, latest);
        this.lease = lease;
        this.dependencies = new Dependencies(plan, planner.judge());
        this.progress = new Progress(
                planner.log(),
                service.timing().clock(),
                "Applied",
                plan.writes().size());
    }

    /**
     * Marks every address that will be written as pending.
     *
     * @param toldToStop once true, what has begun is finished and the rest is skipped
     */
    public static Deployer begin(Plan plan, Planner planner, Lease lease, BooleanSupplier toldToStop) {
        var deployer = new Deployer(plan, planner, lease, toldToStop);
        List<Planned> writes = plan.writes();
        plan.items().stream()
                .filter(item -> !item.writes() && !item.livesOnlyInLedger())
                .forEach(deployer::record);
        if (!writes.isEmpty()) {
            writes.forEach(item -> lease.stage(item.entry().with(item.mark())));
            lease.commit("Begin " + count(writes.size(), "change"));
        }
        return deployer;
    }

    /** Takes the marks back, in place of {@link #run}. */
    public void abandon() {
        plan.items().forEach(item -> lease.stage(item.entry()));
    }

    /** The result of each change in the plan. The caller releases the lease, which saves the last entries. */
    public List<Result> run() {
        List<Planned> writes = plan.writes();
        for (Kind kind : Kinds.DEPLOYED) {
            write(service.remote(kind), ofKind(kind, writes, item -> item.creates() || !item.deletes()));
        }
        writes.stream()
                .map(item -> waiting.get(item.address()))
                .filter(Objects::nonNull)
                .forEach(this::finishWaiting);
        for (int i = Kinds.DEPLOYED.size() - 1; i >= 0; i--) {
            Kind kind = Kinds.DEPLOYED.get(i);
            ofKind(kind, plan.items(), Planned::livesOnlyInLedger).stream()
                    .filter(this::mayBegin)
                    .forEach(this::record);
            List<Planned> doomed = ofKind(kind, writes, item -> item.deletes() && !item.creates());
            work(Forecast.deletions(doomed, service.remote(kind)), batch -> delete(begin(batch)), this::finish);
        }
        return plan.items().stream()
                .filter(Planned::isNews)
                .map(item -> requireNonNull(results.get(item.address())))
                .toList();
    }

    private static List<Planned> ofKind(Kind kind, List<Planned> items, Predicate<Planned> wanted) {
        return items.stream()
                .filter(item -> item.kind().equals(kind) && wanted.test(item))
                .toList();
    }

    /** Works on batches side by side. The second step is for each writer that the first has left. */
    private void work(
            List<List<Planned>> batches, Function<List<Planned>, List<Writer>> first, Predicate<Writer> second) {
        service.client()
                .workers()
                .map(
                        batches,
                        batch -> first.apply(batch).stream().filter(second).count());
    }

    private void write(Remote remote, List<Planned> items) {
        // Those that will be skipped are taken out first, so that the batches of the others are full.
        List<Planned> due = items.stream().filter(this::mayBegin).toList();
        List<List<Planned>> units = new ArrayList<>(
                Forecast.creations(due.stream().filter(Planned::creates).toList(), remote));
        due.stream().filter(item -> !item.creates()).forEach(item -> units.add(List.of(item)));
        var guard = new ReplacementGuard();
        work(units, unit -> open(unit, guard), this::fillIn);
    }

    /** Gives the writers of those objects that exist, after any creation or replacement. */
    private List<Writer> open(List<Planned> unit, ReplacementGuard guard) {
        Planned first = unit.get(0);
        if (first.deletes()) {
            return guard.run(() -> replace(first, guard));
        }
        return first.creates() ? create(begin(unit)) : begin(unit);
    }

    private List<Writer> replace(Planned item, ReplacementGuard guard) {
        Optional<String> objection = guard.objection();
        objection.ifPresent(reason -> skip(item, reason));
        List<Writer> deleted = objection.isPresent() ? List.of() : delete(begin(List.of(item)));
        List<Writer> created = create(deleted);
        if (!deleted.isEmpty()) {
            guard.created(!created.isEmpty());
        }
        return created;
    }

    private boolean mayBegin(Planned item) {
        Optional<String> reason = obstacle()
                .or(() -> dependencies.of(item).stream()
                        .filter(this::wentWrong)
                        .findFirst()
                        .map(needed -> "It depends on " + needed + ", which was not applied"));
        reason.ifPresent(text -> skip(item, text));
        return reason.isEmpty();
    }

    /** Nothing was written, so the ledger goes back to what it was. */
    private void skip(Planned item, String reason) {
        lease.stage(item.entry());
        results.put(item.address(), new Result(item.change(), Outcome.SKIPPED, reason));
    }

    private Optional<String> obstacle() {
        return lease.lost()
                .or(() -> service.client().fatal())
                .map(failure -> "The run was cut short: " + failure.getMessage())
                .or(() -> Optional.of("The process was told to stop").filter(any -> toldToStop.getAsBoolean()));
    }

    private boolean wentWrong(Address address) {
        Result result = results.get(address);
        return result != null && result.outcome() != Outcome.APPLIED;
    }

    /** Gives the items that can go ahead their writers, with any running job stopped. */
    private List<Writer> begin(List<Planned> items) {
        List<Writer> writers = new ArrayList<>();
        for (Planned item : items.stream().filter(this::mayBegin).toList()) {
            attempt(writer(item), () -> {
                control(item)
                        .filter(job -> item.interrupts())
                        .ifPresent(job -> job.stop(item.live().orElseThrow().id(), planner.mayRestart(item.address())));
                writers.add(writer(stalePlanGuard.confirm(item)));
            });
        }
        return writers;
    }

    private Writer writer(Planned item) {
        return new Writer(item, service, value -> planner.mayGiveUp(item, value));
    }

    private List<Writer> delete(List<Writer> batch) {
        List<Live> doomed =
                batch.stream().map(writer -> writer.live().orElseThrow()).toList();
        return sendBatch(batch, remote -> remote.delete(doomed), Writer::confirmDeleted);
    }

    private List<Writer> create(List<Writer> batch) {
        List<Resource> wanted =
                batch.stream().map(writer -> writer.item().resource()).toList();
        return sendBatch(batch, remote -> List.of(remote.create(wanted)), Writer::confirmCreated);
    }

    /** Sends a batch's calls, and returns the writers that could confirm their part of it. */
    private List<Writer> sendBatch(
            List<Writer> batch, Function<Remote, List<Call>> calls, BiConsumer<Writer, Receipt> confirm) {
        if (batch.isEmpty()) {
            return batch;
        }
        Function<Address, Receipt> receipts = send(service.remote(batch.get(0).address()), calls);
        return batch.stream()
                .filter(writer -> attempt(writer, () -> confirm.accept(writer, receipts.apply(writer.address()))))
                .toList();
    }

    private Function<Address, Receipt> send(Remote remote, Function<Remote, List<Call>> calls) {
        try {
            List<Mapping> replies =
                    calls.apply(remote).stream().map(service.client()::call).toList();
            return address -> remote.receipt(replies.get(replies.size() - 1), address);
        } catch (Failure e) {
            return address -> new Receipt("", Optional.of(e));
        }
    }

    private boolean fillIn(Writer writer) {
        return attempt(writer, () -> {
            if (writer.item().target().isEmpty() || writer.writeInterim()) {
                finish(writer);
            } else {
                waiting.put(writer.address(), writer);
            }
        });
    }

    /** Its mark stays while something that it waits for is missing, because the mark holds what is still to be written. */
    private void finishWaiting(Writer writer) {
        attempt(writer, () -> {
            for (Address other : dependencies.awaitedBy(writer.item(), service.remote(writer.address()))) {
                if (wentWrong(other)) {
                    throw new Failure(
                            "It is written but for the part that waits for " + other + ", which was not applied");
                }
            }
            writer.writeRest();
            finish(writer);
        });
    }

    private boolean finish(Writer writer) {
        return attempt(writer, false, () -> {
            Optional<String> notStarted =
                    writer.live().flatMap(live -> control(writer.item()).flatMap(job -> job.startIfOwed(live.id())));
            record(
                    writer.item(),
                    writer.live(),
                    writer.change().with(Remark.Topic.RISK, notStarted.stream().toList()));
            progress.advance();
        });
    }

    private void record(Planned item) {
        record(item, item.live(), item.change());
    }

    private void record(Planned item, Optional<Live> live, Change change) {
        String id = live.map(Live::id).orElse("");
        var entry =
                new Entry(item.address(), id, live.map(Live::fingerprint).orElse(""), item.wanted(), Optional.empty());
        lease.stage(item.wanted().isAbsent() ? Entry.unmanaged(item.address()) : entry);
        results.put(item.address(), new Result(change, Outcome.APPLIED, ""));
    }

    private boolean attempt(Writer writer, Runnable work) {
        return attempt(writer, true, work);
    }

    /** Records a failure. A job that was stopped for a change that then failed is started again, if it is fit to run. */
    private boolean attempt(Writer writer, boolean restart, Runnable work) {
        try {
            work.run();
            return true;
        } catch (Failure e) {
            String error = e.getMessage() + (restart && !(e instanceof JobControl.Overdue) ? restart(writer) : "");
            Outcome outcome = e instanceof Unverified || Writer.isUnclear(e) ? Outcome.UNKNOWN : Outcome.FAILED;
            results.put(writer.address(), new Result(writer.change(), outcome, error));
            progress.advance();
            return false;
        }
    }

    private String restart(Writer writer) {
        if (lease.entry(writer.address()).start() != Pending.Start.AGAIN) {
            return "";
        }
        try {
            control(writer.item())
                    .orElseThrow()
                    .startIfOwed(writer.asBeforeOrAsPlanned().id());
            return "";
        } catch (Failure e) {
            return " The job is not running (" + e.getMessage() + "); the next deploy starts it.";
        }
    }

    private Optional<JobControl> control(Planned item) {
        return service.remote(item.address())
                .runner()
                .map(runner -> new JobControl(item.address(), runner, service, lease, log));
    }
}
