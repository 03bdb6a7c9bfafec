package dev.metaplan.dataworks.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.api.Call;
import dev.metaplan.dataworks.api.Client;
import dev.metaplan.dataworks.api.Connection;
import dev.metaplan.dataworks.api.SignedTransport;
import dev.metaplan.dataworks.api.Timing;
import dev.metaplan.dataworks.api.Transport;
import dev.metaplan.dataworks.change.Change;
import dev.metaplan.dataworks.change.Judge;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Log;
import dev.metaplan.dataworks.finding.Severity;
import dev.metaplan.dataworks.ledger.Branch;
import dev.metaplan.dataworks.ledger.Header;
import dev.metaplan.dataworks.ledger.Lease;
import dev.metaplan.dataworks.ledger.Ledger;
import dev.metaplan.dataworks.ledger.Run;
import dev.metaplan.dataworks.ledger.Snapshot;
import dev.metaplan.dataworks.load.Loader;
import dev.metaplan.dataworks.load.Project;
import dev.metaplan.dataworks.model.Consent;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.plan.Plan;
import dev.metaplan.dataworks.plan.Planner;
import dev.metaplan.dataworks.plan.Service;
import dev.metaplan.dataworks.remote.Secrets;
import dev.metaplan.dataworks.remote.Session;
import dev.metaplan.dataworks.secret.Redactor;
import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;
import org.eclipse.jgit.lib.ObjectId;

/**
 * A project with its files and ledger in memory, for tests that deploy thousands of times. It calls the emulator over
 * HTTP, one call at a time, so that a seed repeats a run exactly.
 */
final class Rig {
    static final String TOKEN = "ding-token-4711";
    static final int NEVER = Integer.MAX_VALUE;
    private static final Log QUIET = (severity, line) -> {};
    private static final SourceDirectory SOURCES = new SourceDirectory(Path.of("sources"), "sources");

    private final Transport transport;
    private final Colleague colleague;
    private final Ledger ledger =
            new Ledger(new Branch.Local(new InMemoryRepository(new DfsRepositoryDescription()), "state"));
    private final List<String> sent = new ArrayList<>();
    private Estate estate = Estate.of(List.of());
    private Optional<ObjectId> ledgerAtCrash = Optional.empty();
    private Timing timing = Playground.QUICK;
    private int runs;

    /** The end of the process. Nothing in the engine catches an error. */
    private static final class Crash extends Error {}

    Rig(Emulator emulator, int number) {
        transport = new SignedTransport(
                new Connection(
                        emulator.endpoint(),
                        Optional.of(new Connection.Keys(Playground.KEY_ID, Playground.KEY_SECRET)),
                        Optional.empty()),
                new Redactor());
        colleague = new Colleague(emulator.console(), Integer.toString(number), 1000 + number);
        colleague.provideSurroundings();
    }

    Colleague colleague() {
        return colleague;
    }

    /** As in a long deploy, each write is then preceded by a second look. */
    void distrustPlans() {
        timing = new Timing(
                timing.clock(),
                timing.firstPause(),
                timing.poll(),
                timing.jobDeadline(),
                timing.lease(),
                Duration.ofSeconds(-1));
    }

    /** The actions of the last run's calls. */
    List<String> sent() {
        return List.copyOf(sent);
    }

    void write(String yaml) {
        Project project = new Loader()
                .load(SOURCES, List.of(SourceFile.of("sources/all.yaml", yaml.replace("§", colleague.number()))), "");
        assertThat(project.findings())
                .filteredOn(finding -> finding.severity() == Severity.ERROR)
                .isEmpty();
        estate = project.estate("local");
    }

    List<Result> deploy(String allow, boolean refresh) {
        return deploy(allow, refresh, NEVER).orElseThrow();
    }

    /**
     * Empty if the run was cut off, in which case its lock is released as an operator would.
     *
     * @param moment 0 is just before the first call, 1 just after it, 2 just before the second, and so on
     */
    Optional<List<Result>> deploy(String allow, boolean refresh, int moment) {
        Lease lease = Lease.acquire(
                ledger,
                ledger.read(QUIET),
                Header.Target.NONE,
                new Run("run" + ++runs, "test", List.of()),
                Playground.QUICK,
                QUIET);
        Planner planner = planner(allow, refresh, lease.start(), moment, call -> lease.keepAlive());
        try {
            Plan plan = planner.plan();
            if (plan.isRefused()) {
                throw new Failure("Refused: "
                        + plan.changes().stream().filter(Change::isRefused).toList());
            }
            List<Result> results =
                    Deployer.begin(plan, planner, lease, () -> false).run();
            lease.release("Deploy");
            return Optional.of(results);
        } catch (Failure e) {
            lease.release("Unlock without deploying");
            throw e;
        } catch (Crash e) {
            assertThat(ledger.branch().fetch().commit())
                    .as("the ledger after the crash")
                    .isEqualTo(ledgerAtCrash);
            assertThat(sent).as("the calls up to the crash").hasSize((moment + 1) / 2);
            assertThat(ledger.unlock("operator", Instant.now(), QUIET)).isPresent();
            return Optional.empty();
        }
    }

    List<Change> plan(boolean refresh) {
        return planner("", refresh, ledger.read(QUIET), NEVER, call -> {})
                .plan()
                .changes();
    }

    private Planner planner(String allow, boolean refresh, Snapshot snapshot, int moment, Consumer<Call> gate) {
        sent.clear();
        Transport mortal = call -> {
            dieIf(moment == 2 * sent.size());
            sent.add(call.action());
            try {
                return transport.send(call);
            } finally {
                dieIf(moment == 2 * sent.size() - 1);
            }
        };
        var redactor = new Redactor();
        var client = new Client(() -> mortal, 1e9, 1, Playground.QUICK, redactor, gate);
        var session = new Session(
                client,
                Long.toString(colleague.workspace()),
                new Secrets(Map.of("DING", TOKEN), redactor),
                timing,
                "run" + runs);
        return new Planner(
                Service.of(session),
                snapshot,
                Judge.of(
                        estate,
                        Consent.parse(allow),
                        address -> snapshot.entry(address).exists()),
                new Planner.Options(refresh, false, List.of()),
                QUIET);
    }

    private void dieIf(boolean now) {
        if (now) {
            ledgerAtCrash = ledger.branch().fetch().commit();
            throw new Crash();
        }
    }
}
