package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FOUNDATION;
import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.alarm;
import static dev.metaplan.dataworks.deploy.run.Specs.annotation;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.lineage;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A deploy with every action dies before and after each of its calls in turn, and the next one finishes it. */
@Tag("sampled")
class CutOffTest {
    // An odd step samples the moments both before and after a call.
    private static final int STEP = Integer.getInteger("cuts.step", 23);
    private static final String ALLOW =
            "replace:**,restart:**,forget:entity/*/kept,delete:entity/*/gone,delete:job/gone";
    private static final String BEFORE = FOUNDATION
            + table("orders", "Orders", "id", "")
            + table("users", "Users", "id", "")
            + entity("edited", "comment: Old")
            + entity("gone", "")
            + entity("kept", "")
            + job("sync", REALTIME, "Old", alarm(300) + "start: true")
            + job("tuned", REALTIME, "Old", "start: true")
            + job("gone", REALTIME, "Old", "start: true");
    private static final String AFTER = FOUNDATION
            + table("orders", "Orders", "id,coupon", "")
            + table("customers", "Users", "id", "renamedFrom: table/lake§/main/shop/users")
            + entity("edited", "comment: New")
            + entity("found", "comment: Theirs")
            + annotation("readme: Sales")
            + lineage("serves", "table/lake§/main/shop/orders", "entity/api§/edited")
            + job("sync", FULL_AND_REALTIME, "Old", alarm(300) + "start: true")
            + job("tuned", REALTIME, "New", "start: true")
            + job("fresh", REALTIME, "New", "start: true");

    @TempDir
    Path folder;

    @Test
    void theNextDeployConverges() {
        try (Emulator emulator = Playground.startEmulator()) {
            Rig whole = prepared(emulator, 0);
            List<JsonNode> changes = whole.deploy(ALLOW, false);
            assertThat(Rig.problems(changes)).isEmpty();
            assertThat(changes)
                    .extracting(change -> change.get("action").asText())
                    .containsOnly("create", "adopt", "update", "replace", "delete", "forget");
            List<String> calls = whole.sent();
            checkLive(whole.colleague());

            for (int moment = 0; moment < 2 * calls.size(); moment += STEP) {
                emulator.clearCalls();
                Rig rig = prepared(emulator, moment + 1);
                try {
                    assertThat(rig.deploy(ALLOW, false, moment)).isEmpty();
                    assertThat(Rig.problems(rig.deploy(ALLOW, false))).isEmpty();
                    checkLive(rig.colleague());
                    assertThat(rig.plan(false)).as("the ordinary plan").isEmpty();
                    assertThat(rig.plan(true)).as("the refreshed plan").isEmpty();
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError(
                            "Cut off " + (moment % 2 == 0 ? "before" : "after") + " the last of "
                                    + calls.subList(0, moment / 2 + 1),
                            e);
                }
            }
        }
    }

    private Rig prepared(Emulator emulator, int number) {
        var rig = new Rig(emulator, number, folder);
        rig.write(BEFORE);
        rig.deploy("", false);
        Colleague colleague = rig.colleague();
        colleague.defineNote();
        for (String table : List.of("orders", "users")) {
            colleague.setReadme(table, "About " + table);
            colleague.setNote(colleague.tableId(table), "On " + table);
            colleague.setNote(colleague.columnId(table, "id"), "Key of " + table);
        }
        colleague.link(colleague.tableId("users"), colleague.tableId("orders"), "join");
        colleague.call(
                "BatchCreateMetaEntities",
                "Entities",
                "[{'EntityType':'custom_entity-api§','Name':'found','Comment':'Theirs'}]");
        colleague.setTeam("edited", "payments");
        colleague.addAlarm("sync", "heartbeat");
        colleague.setConcurrency("sync", "7");
        colleague.setConcurrency("tuned", "9");
        rig.write(AFTER);
        return rig;
    }

    private static void checkLive(Colleague live) {
        assertThat(live.tables()).containsExactlyInAnyOrder("orders", "customers");
        assertThat(live.columns("orders")).containsExactly("id", "coupon");
        Map.of("orders", "orders", "customers", "users").forEach((table, former) -> {
            assertThat(live.readme(table)).isEqualTo("About " + former);
            assertThat(live.value(live.table(table), "note")).isEqualTo("On " + former);
            assertThat(live.value(live.column(live.columnId(table, "id")), "note"))
                    .isEqualTo("Key of " + former);
        });
        assertThat(live.links(live.tableId("customers"), live.tableId("orders")))
                .containsExactly("join");
        assertThat(live.links(live.tableId("orders"), live.entityId("edited"))).containsExactly("serves");
        assertThat(live.entities()).containsExactlyInAnyOrder("edited", "found", "kept");
        assertThat(live.entity("edited").path("Comment").asText()).isEqualTo("New");
        assertThat(live.entity("edited").at("/Attributes/team").asText()).isEqualTo("payments");
        assertThat(live.tableById(live.nativeTable())
                        .at("/BusinessMetadata/Readme")
                        .asText())
                .isEqualTo("Sales");
        assertThat(live.jobs())
                .containsExactlyInAnyOrder("sync", "tuned", "fresh")
                .allSatisfy(job -> assertThat(live.status(job)).isEqualTo("Running"));
        assertThat(live.job("sync").path("MigrationType").asText()).isEqualTo(FULL_AND_REALTIME);
        assertThat(live.job("tuned").path("Description").asText()).isEqualTo("New");
        assertThat(live.alarms("sync")).containsExactlyInAnyOrder("lagging", "heartbeat");
        assertThat(live.alarm("sync", "lagging").toString()).contains(Rig.TOKEN);
        assertThat(live.concurrency("sync")).isEqualTo("7");
        assertThat(live.concurrency("tuned")).isEqualTo("9");
    }
}
