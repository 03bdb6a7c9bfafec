package dev.metaplan.dataworks.deploy;

import static dev.metaplan.dataworks.deploy.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.Specs.alarm;
import static dev.metaplan.dataworks.deploy.Specs.annotation;
import static dev.metaplan.dataworks.deploy.Specs.entity;
import static dev.metaplan.dataworks.deploy.Specs.job;
import static dev.metaplan.dataworks.deploy.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.goal.DriftGoal;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Taking what people did in the console into the files. */
class DriftAcceptTest extends Story {
    private static final String NATIVE_COLUMN = "maxcompute-column:::dw::sales:";

    private void accept() {
        new DriftGoal(shop.invocation()).run("prod", "", true, true);
    }

    private void assertNextDeployWritesNothing() {
        emulator.clearCalls();
        shop.release("");
        assertThat(writes()).isEmpty();
        new DriftGoal(shop.invocation()).run("prod", "", true);
    }

    @Test
    void valuesOfEveryKindAreWrittenAndTheNextDeployWritesNothing() {
        deployed(
                Specs.STEWARD,
                table("orders", "Old", "id", "customAttributes: {steward: ana}"),
                entity("report", "comment: Gone, attributes: {team: a}"),
                annotation("columns: [{name: id, description: Ours}]"),
                job("sync", REALTIME, "Sync", alarm(300)));
        String before = shop.read("all.yaml");
        colleague.setComment(colleague.tableId("orders"), "Hotfix: ${var.x}");
        colleague.call("UpdateMetaEntity", "Id", colleague.tableId("orders"), "CustomAttributes", "{'steward':['bo']}");
        colleague.call("UpdateMetaEntity", "Id", colleague.columnId("orders", "id"), "Attributes", "{'type':'STRING'}");
        colleague.setComment(colleague.entityId("report"), "");
        colleague.setTeam("report", "b");
        emulator.console().setColumnDescription(NATIVE_COLUMN + "id", "Theirs");
        colleague.call(
                "UpdateDIAlarmRule",
                "Id",
                colleague.alarm("sync", "lagging").path("Id").asText(),
                "Enabled",
                "false");

        accept();

        assertThat(shop.read("all.yaml"))
                .isEqualTo(before.replace("Old", "\"Hotfix: $${var.x}\"")
                        .replace("ana", "bo")
                        .replace("BIGINT", "STRING")
                        .replace("comment: Gone, ", "")
                        .replace("team: a", "team: b")
                        .replace("Ours", "Theirs")
                        .replace("enabled: true", "enabled: false"));
        assertNextDeployWritesNothing();
    }

    @Test
    void aFieldThatGitChangedTooIsAConflictAndTheOthersAreStillWritten() {
        deployed(table("orders", "Old", "id", ""), table("users", "Before", "id", ""));
        declare(table("orders", "Git", "id", ""), table("users", "Before", "id,more", ""));
        colleague.setComment(colleague.tableId("orders"), "Console");
        colleague.setComment(colleague.tableId("users"), "After");
        assertThatThrownBy(this::accept).hasMessageContaining("not accepted");
        assertThat(shop.log())
                .contains(ORDERS + " is in conflict", "- comment: Git", "+ comment: Console", "1 in conflict");
        assertThat(shop.read("all.yaml")).contains("comment: Git", "comment: After");

        shop.edit("all.yaml", "Git", "Console");
        accept();
    }

    @Test
    void aSecretAndADeletionAreLeft() {
        deployed(table("orders", "Old", "id", ""), entity("report", ""));
        String before = shop.read("all.yaml");
        colleague.setComment(colleague.tableId("orders"), "jdbc:mysql://db/x?password=Zk29xPq7Lm");
        colleague.call("BatchDeleteMetaEntities", "Ids", colleague.entityId("report"));
        assertThat(shop.outputOf(this::accept))
                .contains("not accepted", "holds a secret", "deleted outside Git", "2 left")
                .doesNotContain("Zk29xPq7Lm");
        assertThat(shop.read("all.yaml")).isEqualTo(before);
    }

    @Test
    void aTokenThatWasChangedInTheConsoleIsNotWritten() {
        deployed(job("sync", REALTIME, "Sync", alarm(300)));
        String before = shop.read("all.yaml");
        colleague.call(
                "UpdateDIAlarmRule",
                "Id",
                colleague.alarm("sync", "lagging").path("Id").asText(),
                "Enabled",
                "true",
                "NotificationSettings",
                "{'NotificationChannels':[{'Severity':'Critical','Channels':['Ding']}],"
                        + "'NotificationReceivers':[{'ReceiverType':'DingToken','ReceiverValues':['plainword','another']}]}");
        assertThat(shop.outputOf(this::accept)).contains("not accepted").doesNotContain("plainword");
        assertThat(shop.read("all.yaml")).isEqualTo(before);
    }

    @Test
    void columnDescriptionsThatNoFileDeclaresAreListedUnlessTheProjectSaysThereAreNone() {
        deployed(table("orders", "Old", "id", ""), annotation("readme: Ours"));
        emulator.console().setColumnDescription(colleague.columnId("orders", "id"), "The number");
        emulator.console().setColumnDescription(NATIVE_COLUMN + "total", "In yuan");
        new DriftGoal(shop.invocation()).run("prod", "", true);
        assertThat(shop.log())
                .contains(
                        ORDERS + " columns[id].description: 'The number'",
                        "sales columns[total].description: 'In yuan'");
        assertThat(shop.json("drift.json").get("unmanaged").findValuesAsText("path"))
                .containsExactly("columns[id].description", "columns[total].description");

        shop.write("dataworks.yaml", shop.read("dataworks.yaml") + "notInConsole: {columnValues: ['**']}\n");
        emulator.clearCalls();
        new DriftGoal(shop.invocation()).run("prod", "", true);
        assertThat(actions()).doesNotContain("GetColumn");
    }

    @Test
    void anAttributeKeepsItsFormThoughTheServiceReturnsText() {
        deployed(
                "---\n{kind: EntityType, name: report, displayName: R, attributeDefs: [{name: readers, type: ARRAY}, {name: pages, type: INT}]}\n",
                "---\n{kind: Entity, type: report, name: daily, attributes: {readers: [finance, board], pages: 60}}\n");
        emulator.console()
                .call(
                        "UpdateMetaEntity",
                        Map.of(
                                "Id",
                                "custom_entity-report:daily",
                                "Attributes",
                                "{\"pages\":\"5\",\"readers\":\"[\\\"a\\\",\\\"b, c\\\"]\"}"));
        accept();
        assertThat(shop.read("all.yaml")).contains("{readers: [a, \"b, c\"], pages: 5}");
        assertNextDeployWritesNothing();
    }
}
