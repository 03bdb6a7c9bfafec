package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.alarm;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.lineage;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** In a long deploy, people go on editing between the plan and a write. */
class StalePlanTest extends Story {
    private static final String FIRST = "---\n{kind: EntityType, name: first, displayName: First}\n";

    /** The deploy's first write takes a minute, in which this happens. */
    private void meanwhile(Runnable event) {
        before("CreateMetaEntityDef", () -> {
            pass(Duration.ofMinutes(1));
            event.run();
        });
    }

    @Test
    void aHotfixIsNotOverwritten() {
        deployed(table("orders", "Old", "id", ""), table("users", "Old", "id", ""));
        declare(FIRST, table("orders", "New", "id", ""), table("users", "New", "id", ""));
        meanwhile(() -> colleague.setComment(colleague.tableId("orders"), "Hotfix"));

        assertThat(failedDeploy("")).contains("update " + ORDERS + " failed", "update " + USERS + " applied");
        assertThat(error(ORDERS)).contains("after the plan was made");
        assertThat(colleague.table("orders").path("Comment").asText()).isEqualTo("Hotfix");
    }

    @Test
    void oneListServesTheSecondLookAtManyNewJobs() {
        deployed();
        declare(FIRST, job("a", REALTIME, "A", ""), job("b", REALTIME, "B", ""), job("c", REALTIME, "C", ""));
        meanwhile(emulator::clearCalls);

        deploy("");
        assertThat(actions())
                .containsOnlyOnce("ListDIJobs")
                .filteredOn("CreateDIJob"::equals)
                .hasSize(3);
    }

    @Test
    void aNewReadmeIsCarriedThroughAReplacementAndARename() {
        deployed(table("orders", "Orders", "id", ""), table("users", "Users", "id", ""));
        declare(FIRST, table("orders", "Orders", "id,x", ""), table("people", "Users", "id", "renamedFrom: " + USERS));
        meanwhile(() -> List.of("orders", "users").forEach(name -> colleague.setReadme(name, "Just written")));

        deploy("replace:**");
        assertThat(colleague.tables())
                .containsExactlyInAnyOrder("orders", "people")
                .allSatisfy(name -> assertThat(colleague.readme(name)).isEqualTo("Just written"));
    }

    @Test
    void aLossThatThePlanDidNotListStopsTheReplacement() {
        deployed(table("orders", "Orders", "id", ""));
        declare(FIRST, table("orders", "Orders", "id,x", ""));
        meanwhile(() -> emulator.console().addTableTag(colleague.tableId("orders"), "tier", "gold"));

        assertThat(failedDeploy("replace:**")).contains("replace " + ORDERS + " failed");
        assertThat(colleague.columns("orders")).containsExactly("id");
    }

    @Test
    void aRenamedTableThatWasEditedSinceItWasCopiedIsNotDeleted() {
        deployed(table("users", "Users", "id", ""));
        declare(table("people", "Users", "id", "renamedFrom: " + USERS), job("sync", REALTIME, "Sync", ""));
        before("CreateDIJob", () -> {
            pass(Duration.ofMinutes(1));
            colleague.setReadme("users", "Just written");
        });

        assertThat(failedDeploy("")).contains("delete " + USERS + " failed");
        deploy("");
        assertThat(colleague.tables()).containsExactly("people");
        assertThat(colleague.readme("people")).isEqualTo("Just written");
    }

    @Test
    void aJobThatSomeoneCreatedMeanwhileIsNotDoubled() {
        deployed();
        declare(FIRST, job("sync", REALTIME, "Sync", ""), job("other", REALTIME, "Sync", ""));
        meanwhile(() -> colleague.createJob("sync"));

        assertThat(failedDeploy("")).contains("create job/sync failed", "create job/other applied");
        assertThat(colleague.jobs()).containsExactlyInAnyOrder("sync", "other");
    }

    @Test
    void theDeploysOwnWritesAreNotTakenForSomeoneElses() {
        deployed(
                table("orders", "Orders", "id", ""),
                table("users", "Users", "id", ""),
                entity("report", ""),
                lineage("moved", ORDERS, USERS),
                lineage("dropped", USERS, ORDERS),
                job("sync", REALTIME, "Old", alarm(300) + "start: true"));
        colleague.link(colleague.tableId("users"), colleague.tableId("orders"), "join");
        declare(
                FIRST,
                table("orders", "Orders", "id,x", ""),
                table("people", "Users", "id", "renamedFrom: " + USERS),
                entity("report", ""),
                lineage("moved", ORDERS, "entity/api/report"),
                job("sync", FULL_AND_REALTIME, "Old", alarm(300) + "start: true"));
        meanwhile(() -> {});

        deploy("replace:**,delete:lineage/dropped,restart:**");
        assertThat(colleague.links(colleague.tableId("people"), colleague.tableId("orders")))
                .containsExactly("join");
        assertThat(colleague.links(colleague.tableId("orders"), colleague.tableId("people")))
                .isEmpty();
        assertThat(colleague.status("sync")).isEqualTo("Running");
        assertConverged();
    }

    @Test
    void aJobThatWasStartedSinceThePlanIsNotStoppedWithoutConsent() {
        deployed(job("sync", REALTIME, "Old", ""));
        declare(FIRST, job("sync", REALTIME, "New", ""));
        meanwhile(() -> colleague.setStatus("sync", "Running"));

        assertThat(failedDeploy("")).contains("update job/sync failed");
        assertThat(writes()).containsExactly("CreateMetaEntityDef");
    }
}
