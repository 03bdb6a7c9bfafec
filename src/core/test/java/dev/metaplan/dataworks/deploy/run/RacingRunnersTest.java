package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.remote.git.Checkout;
import dev.metaplan.dataworks.remote.git.GitCommand;
import dev.metaplan.dataworks.remote.ledger.Header;
import dev.metaplan.dataworks.remote.ledger.Lease;
import dev.metaplan.dataworks.remote.ledger.Ledger;
import dev.metaplan.dataworks.remote.ledger.Run;
import dev.metaplan.dataworks.remote.ledger.SharedBranch;
import dev.metaplan.dataworks.remote.ledger.Snapshot;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Of two runners on one remote, only one writes at a time. */
@Tag("slow")
class RacingRunnersTest extends SharedStory {
    private static final String SYNC = job("sync", REALTIME, "Sync", "start: true");

    @Test
    void ofTwoThatReadTheSameLedgerOnlyOneGetsTheLock() {
        declare(SYNC);
        List<Playground> runners = List.of(pipeline("a"), pipeline("b"));
        for (int round = 0; round < 3; round++) {
            var bothHaveRead = new CyclicBarrier(2);
            List<CompletableFuture<Optional<Lease>>> attempts = runners.stream()
                    .map(runner -> CompletableFuture.supplyAsync(
                            () -> tryLock(runner, bothHaveRead), work -> new Thread(work).start()))
                    .toList();
            List<Lease> winners = attempts.stream()
                    .map(CompletableFuture::join)
                    .flatMap(Optional::stream)
                    .toList();

            assertThat(winners).hasSize(1);
            winners.get(0).release("Unlock");
        }
    }

    private static Optional<Lease> tryLock(Playground runner, CyclicBarrier bothHaveRead) {
        var ledger = new Ledger(new SharedBranch(
                Checkout.around(runner.invocation().sources()).orElseThrow().repository(),
                LEDGER,
                new GitCommand(runner.root()),
                "origin",
                Playground.QUICK));
        Snapshot snapshot = ledger.read(Log.SILENT);
        assertDoesNotThrow(() -> bothHaveRead.await());
        try {
            return Optional.of(Lease.acquire(
                    ledger,
                    snapshot,
                    Header.Target.NONE,
                    new Run(UUID.randomUUID().toString(), "runner", List.of()),
                    Playground.QUICK,
                    (severity, line) -> {}));
        } catch (Failure e) {
            assertThat(e).hasMessageContaining("is locked by runner");
            return Optional.empty();
        }
    }

    @Test
    void aLongRunRenewsItsLockAndKeepsTheOtherOut() {
        declare(table("orders", "Orders", "id", ""), SYNC);
        Playground slow = pipeline("slow");
        Playground eager = pipeline("eager");
        List<Throwable> refusals = new CopyOnWriteArrayList<>();
        emulator.faults(call -> {
            if (call.isWrite() && !call.action().equals("CreateMetaEntityDef")) {
                pass(Duration.ofMinutes(4));
                refusals.add(catchThrowable(() -> deploy(eager, "")));
            }
            return Optional.empty();
        });

        assertThat(deploy(slow, "")).hasSize(5);
        assertThat(refusals)
                .hasSize(4)
                .allSatisfy(refusal -> assertThat(refusal).hasMessageContaining("locked by ci/slow"));
        assertThat(remote.run("log", "--format=%s", LEDGER)).contains("Renew the lock");
    }

    /** The sleeper's process is suspended past its lease, just after the service has applied one of its writes. */
    @ParameterizedTest
    @ValueSource(strings = {"StopDIJob", "DeleteDIJob", "CreateDIJob"})
    void aRunWhoseLeaseRanOutWritesNoMore(String lastWrite) {
        deployed(SYNC);
        declare(job("sync", FULL_AND_REALTIME, "Sync", "start: true"));
        Playground sleeper = pipeline("sleeper");
        Playground successor = pipeline("successor");
        String allow = "replace:job/sync,restart:job/sync";
        Thread sleeping = Thread.currentThread();
        var ledgerOnWaking = new AtomicReference<String>();
        Timing timing = sleeper.invocation().timing();
        InstantSource suspending = () -> {
            if (Thread.currentThread().equals(sleeping)
                    && ledgerOnWaking.get() == null
                    && writes().contains(lastWrite)) {
                pass(timing.lease().plusSeconds(1));
                deploy(successor, allow);
                ledgerOnWaking.set(remote.run("rev-parse", LEDGER));
                emulator.clearCalls();
            }
            return timing.clock().instant();
        };
        sleeper.timing(new Timing(
                suspending,
                timing.firstPause(),
                timing.poll(),
                timing.jobDeadline(),
                timing.lease(),
                timing.freshFor()));

        assertThatThrownBy(() -> deploy(sleeper, allow))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("lost its lock");
        assertThat(successor.log()).contains("Taking over the lock of 'ci/sleeper'");
        assertThat(actions()).as("the sleeper's calls after waking").isEmpty();
        assertThat(remote.run("rev-parse", LEDGER)).isEqualTo(ledgerOnWaking.get());
        assertThat(colleague.status("sync")).isEqualTo("Running");
        assertConverged();
    }
}
