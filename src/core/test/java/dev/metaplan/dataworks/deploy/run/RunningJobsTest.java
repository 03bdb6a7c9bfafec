package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.alarm;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Fault;
import dev.metaplan.dataworks.testing.Playground;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Jobs are stopped only with consent, started again, and never doubled. */
class RunningJobsTest extends Story {
    private static final String SYNC = "job/sync";
    private static final String OLD = job("sync", REALTIME, "Old", "start: true");
    private static final String NEW = job("sync", REALTIME, "New", "start: true");

    @Test
    void aRunningJobIsStoppedChangedAndStartedWithConsent() {
        deployed(OLD);
        colleague.setConcurrency("sync", "7");
        declare(NEW);

        refusal("");
        assertThat(reported(SYNC, "missingConsent")).containsExactly("restart");
        deploy("restart:job/*");
        assertThat(writes()).containsExactly("StopDIJob", "UpdateDIJob", "StartDIJob");
        assertThat(emulator.calls()).allMatch(call -> call.parameter("ForceToRerun") == null);
        assertThat(colleague.status("sync")).isEqualTo("Running");
        assertThat(colleague.concurrency("sync")).isEqualTo("7");
    }

    @Test
    void aJobThatSomeoneStoppedStaysStopped() {
        deployed(OLD);
        assertThat(colleague.status("sync")).isEqualTo("Running");
        colleague.setStatus("sync", "Stopped");
        declare(NEW);
        deploy("");
        declare(job("sync", FULL_AND_REALTIME, "New", "start: true"));
        deploy("replace:job/sync");

        assertThat(writes()).containsExactly("UpdateDIJob", "DeleteDIJob", "CreateDIJob");
    }

    @Test
    void aJobIsStartedAgainWhenItsChangeFails() {
        deployed(OLD);
        declare(NEW);
        always("UpdateDIJob", REFUSAL);

        assertThat(failedDeploy("restart:**")).containsExactly("update job/sync failed");
        assertThat(colleague.status("sync")).isEqualTo("Running");
    }

    @Test
    void aStopThatWasRefusedLeavesNoStartOwed() {
        deployed(OLD);
        declare(NEW);
        always("StopDIJob", REFUSAL);
        failedDeploy("restart:**");
        calm();
        colleague.setStatus("sync", "Stopped");

        deploy("");
        assertThat(writes()).containsExactly("UpdateDIJob");
    }

    @Test
    void aStopThatShowsLateIsStillMadeGood() {
        deployed(OLD);
        declare(NEW);
        var stopped = new AtomicBoolean();
        emulator.faults(call -> stopped.get()
                ? Optional.of(QUOTA)
                : Optional.<Fault>of(new Fault.LateVisibility(3))
                        .filter(late -> call.action().equals("StopDIJob") && !stopped.getAndSet(true)));
        failedDeploy("restart:**");
        calm();
        declare(OLD);

        deploy("");
        assertThat(colleague.status("sync")).isEqualTo("Running");
    }

    @Test
    void waitingHasADeadlineAndTheNextDeployStartsTheJob() {
        deployed(OLD);
        declare(NEW);
        emulator.faults(call -> {
            if (writes().contains("StopDIJob") && !call.isWrite()) {
                colleague.setStatus("sync", "Stopping");
                pass(Duration.ofMinutes(1));
            }
            return Optional.empty();
        });

        assertThat(failedDeploy("restart:**")).containsExactly("update job/sync failed");
        assertThat(error(SYNC)).contains("did not stop within");
        assertThat(writes()).containsExactly("StopDIJob");
        calm();
        deploy("");
        assertThat(colleague.status("sync")).isEqualTo("Running");
    }

    @Test
    void aJobThatWeStoppedIsStartedEvenIfItIsThenForgotten() {
        deployed(OLD);
        declare(NEW);
        always("UpdateDIJob", QUOTA);
        failedDeploy("restart:**");
        assertThat(error(SYNC)).contains("The job is not running");
        calm();
        declare();

        assertThat(deploy("forget:job/sync")).containsExactly("forget job/sync applied");
        assertThat(colleague.status("sync")).isEqualTo("Running");
    }

    @Test
    void aJobThatFailsOnStartingFailsTheDeploy() {
        declare(OLD);
        emulator.faults(call -> {
            if (writes().contains("StartDIJob") && !call.isWrite()) {
                colleague.setStatus("sync", "Failed");
            }
            return Optional.empty();
        });

        assertThat(failedDeploy("")).contains("create job/sync failed");
        assertThat(error(SYNC)).contains("has failed");
    }

    @Test
    void removingARunningJobTakesBothConsents() {
        deployed(OLD);
        declare();

        refusal("delete:job/sync");
        refusal("restart:job/sync");
        deploy("delete:job/sync,restart:job/sync");
        assertThat(writes()).containsExactly("StopDIJob", "DeleteDIJob");
    }

    @Test
    void someoneElsesJobOfTheSameNameIsNotDeleted() {
        deployed(job("sync", REALTIME, "Old", ""));
        colleague.call("DeleteDIJob", "Id", colleague.jobId("sync"));
        colleague.createJob("sync");
        declare();

        assertThat(deploy("delete:job/sync")).containsExactly("forget job/sync applied");
        assertThat(colleague.jobs()).containsExactly("sync");
    }

    @Test
    void dataSourcesMustExistWithTheRightType() {
        emulator.console().addDataSource(Playground.WORKSPACE, "dw_holo", "maxcompute");
        declare(OLD.replace("shop_mysql", "shop_mysq"));

        refusal("");
        assertThat(reported(SYNC, "blockers"))
                .satisfiesExactly(
                        source -> assertThat(source).contains("no data source 'shop_mysq'", "shop_mysql"),
                        destination -> assertThat(destination).contains("'maxcompute', not Hologres"));
    }

    @Test
    void aFileSpecJobIsNotOverwritten() {
        deployed(job("sync", REALTIME, "Old", ""));
        colleague.call("UpdateDIJob", "Id", colleague.jobId("sync"), "FileSpec", "{'jobSettings':{}}");
        declare(job("sync", REALTIME, "New", ""));

        refusal("overwrite:**,replace:**");
        assertThat(reported(SYNC, "blockers")).singleElement().asString().contains("FileSpec");
    }

    @Test
    void twoJobsOfOneNameBlock() {
        colleague.createJob("sync");
        colleague.createJob("sync");
        declare(OLD);

        refusal("overwrite:**");
        assertThat(reported(SYNC, "blockers")).singleElement().asString().contains("2 jobs of this name");
    }

    @Test
    void aListOfJobsThatIsNotFoundIsNotAnEmptyOne() {
        colleague.createJob("sync");
        declare(OLD);
        always("ListDIJobs", new Fault.Refuse(404, "EntityNotExist", "Who knows"));

        assertThat(refusal("")).contains(SYNC, "EntityNotExist");
    }

    @Test
    void anAlarmChangesWhileItsJobRuns() {
        deployed(job("sync", REALTIME, "Old", alarm(300) + "start: true"));
        colleague.addAlarm("sync", "theirs");
        declare(job("sync", REALTIME, "Old", alarm(600) + "start: true"));
        deploy("");
        assertThat(colleague
                        .alarm("sync", "lagging")
                        .at("/TriggerConditions/0/Threshold")
                        .asInt())
                .isEqualTo(600);
        assertThat(colleague.alarm("sync", "lagging").path("Enabled").asBoolean())
                .isTrue();
        declare(OLD);
        deploy("");

        assertThat(writes()).containsExactly("UpdateDIAlarmRule", "DeleteDIAlarmRule");
        assertThat(colleague.alarms("sync")).containsExactly("theirs");
    }

    @Test
    void aReplacementThatWouldLoseSomeoneElsesTokenIsBlocked() {
        deployed(job("sync", REALTIME, "Old", ""));
        colleague.addAlarm("sync", "theirs", "DingToken", "their-token");
        declare(job("sync", FULL_AND_REALTIME, "Old", ""));

        refusal("replace:job/sync");
        assertThat(reported(SYNC, "blockers")).singleElement().asString().contains("credential");
        assertThat(shop.report("deploy.json") + shop.log() + ledgerHistory()).doesNotContain("their-token");
    }
}
