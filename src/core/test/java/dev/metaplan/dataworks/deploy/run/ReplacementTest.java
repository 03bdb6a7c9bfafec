package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.STEWARD;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Fault;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Replacements and renames keep what people added, and name what they cannot keep. */
class ReplacementTest extends Story {
    private static final String RENAMED = table("purchases", "Orders", "id", "renamedFrom: " + ORDERS);
    private static final String PURCHASES = "table/lake/main/shop/purchases";

    @Test
    void aNewColumnKeepsWhatWasAddedInTheConsole() {
        deployed(table("orders", "Orders", "id,old", ""), entity("report", ""));
        String id = colleague.tableId("orders");
        colleague.defineNote();
        colleague.setReadme("orders", "Read me");
        colleague.setNote(id, "table note");
        colleague.setNote(colleague.columnId("orders", "id"), "column note");
        colleague.setNote(colleague.columnId("orders", "old"), "doomed note");
        colleague.call("UpdateMetaEntity", "Id", id, "Attributes", "{'technicalMetadata.owner':'ana'}");
        colleague.link(id, colleague.entityId("report"), "feeds");
        colleague.link(colleague.nativeTable(), colleague.columnId("orders", "id"), "fills");
        colleague.link(colleague.nativeTable(), colleague.columnId("orders", "old"), "filled");
        emulator.console().addTableTag(id, "tier", "gold");
        emulator.console().addPlatformLineage(colleague.nativeTable(), id);
        declare(table("orders", "Orders", "id,coupon", ""), entity("report", ""));

        refusal("");
        assertThat(reported(ORDERS, "missingConsent")).containsExactly("replace");
        assertThat(reported(ORDERS, "carried"))
                .contains("readme", "customAttributes.note", "columns[id].customAttributes.note");
        assertThat(reported(ORDERS, "lost")).hasSize(4);
        assertThat(String.join("\n", reported(ORDERS, "lost")))
                .contains("tier=gold", "doomed note", "the platform recorded", "removed column");

        var savedFirst = new AtomicReference<String>();
        before("BatchDeleteMetaEntities", () -> savedFirst.set(ledgerHistory()));
        assertThat(deploy("replace:table/**")).containsExactly("replace " + ORDERS + " applied");
        assertThat(savedFirst.get()).contains("Read me", "table note", "column note", "feeds");
        assertThat(colleague.columns("orders")).containsExactly("id", "coupon");
        assertThat(colleague.readme("orders")).isEqualTo("Read me");
        assertThat(colleague.value(colleague.table("orders"), "note")).isEqualTo("table note");
        assertThat(colleague.value(colleague.column(colleague.columnId("orders", "id")), "note"))
                .isEqualTo("column note");
        assertThat(colleague.table("orders").at("/TechnicalMetadata/Owner").asText())
                .isEqualTo("ana");
        assertThat(colleague.links(id, colleague.entityId("report"))).containsExactly("feeds");
        assertThat(colleague.links(colleague.nativeTable(), colleague.columnId("orders", "id")))
                .containsExactly("fills");
        assertConverged();
    }

    @Test
    void aColumnDescriptionThatIsRefusedIsReportedWithItsText() {
        deployed(table("orders", "Orders", "id", ""));
        emulator.console().setColumnDescription(colleague.columnId("orders", "id"), "The order number");
        declare(table("orders", "Orders", "id,coupon", ""));

        assertThat(deploy("replace:**")).containsExactly("replace " + ORDERS + " applied");
        assertThat(writes()).contains("UpdateColumnBusinessMetadata");

        assertThat(reported(ORDERS, "lost"))
                .as("as planned, and as refused")
                .hasSize(2)
                .allMatch(loss -> loss.contains("The order number"));
        assertThat(ledgerHistory()).contains("The order number");
        assertConverged();
    }

    @Test
    void aColumnThatCannotBeReadStopsTheReplacement() {
        deployed(table("orders", "Orders", "id", ""));
        declare(table("orders", "Orders", "id,coupon", ""));
        always("GetColumn", new Fault.Refuse(404, "EntityNotExist", "No such column"));

        refusal("replace:**");
        assertThat(shop.changes("deploy.json")).containsExactly("blocked " + ORDERS + " skipped");
    }

    @Test
    void aDeletionThatShowsLateDoesNotLeaveTheTableDeleted() {
        deployed(table("orders", "Orders", "id", ""));
        declare(table("orders", "Orders", "id,coupon", ""));
        once("BatchDeleteMetaEntities", new Fault.LateVisibility(1));

        assertThat(deploy("replace:**")).containsExactly("replace " + ORDERS + " applied");
    }

    @Test
    void aSavedValueWhoseAttributeIsGoneDoesNotKeepTheTableDeleted() {
        deployed(table("orders", "Orders", "id", ""));
        colleague.defineNote();
        colleague.setNote(colleague.tableId("orders"), "table note");
        colleague.setNote(colleague.columnId("orders", "id"), "column note");
        colleague.setReadme("orders", "Read me");
        declare(table("orders", "Orders", "id,coupon", ""));
        always("BatchCreateMetaEntities", REFUSAL);
        failedDeploy("replace:**");
        calm();
        colleague.call("DeleteCustomAttribute", "Id", "custom-attribute:note");

        assertThat(deploy("")).containsExactly("create " + ORDERS + " applied");
        assertThat(String.join("\n", reported(ORDERS, "lost"))).contains("table note", "column note");
        assertThat(colleague.readme("orders")).isEqualTo("Read me");
    }

    @Test
    void anAttributeIsNotDeletedWhileASavedValueNeedsIt() {
        deployed(STEWARD, table("orders", "Orders", "id", ""));
        colleague.call(
                "UpdateMetaEntity", "Id", colleague.tableId("orders"), "CustomAttributes", "{'steward':['ana']}");
        declare(table("orders", "Orders", "id,coupon", ""));
        always("BatchCreateMetaEntities", REFUSAL);

        assertThat(failedDeploy("replace:**,delete:**"))
                .containsExactly("delete custom-attribute/steward skipped", "replace " + ORDERS + " failed");
    }

    @Test
    void aFailedReplacementHoldsUpOnlyItsNeighboursInLineage() {
        deployed(
                table("orders", "Orders", "id", ""),
                table("users", "Users", "id", ""),
                table("items", "Items", "id", ""));
        colleague.link(colleague.nativeTable(), colleague.tableId("items"), "fills");
        colleague.link(colleague.tableId("users"), colleague.tableId("orders"), "join");
        declare(
                table("orders", "Orders", "id,x", ""),
                table("users", "Users", "id,x", ""),
                table("items", "Items", "id,x", ""));
        always("BatchCreateMetaEntities", new Fault.FailItem("users"));

        assertThat(failedDeploy("replace:**"))
                .containsExactly(
                        "replace table/lake/main/shop/items applied",
                        "replace " + ORDERS + " failed",
                        "replace " + USERS + " failed");
        calm();
        deploy("");
        assertThat(colleague.links(colleague.tableId("users"), colleague.tableId("orders")))
                .containsExactly("join");
    }

    @Test
    void aDeletionListsTheLineageThatAFailedReplacementHasSaved() {
        deployed(table("orders", "Orders", "id", ""), table("users", "Users", "id", ""));
        colleague.link(colleague.tableId("orders"), colleague.columnId("users", "id"), "join");
        declare(table("orders", "Orders", "id,x", ""), table("users", "Users", "id", ""));
        always("BatchCreateMetaEntities", REFUSAL);
        failedDeploy("replace:" + ORDERS);
        calm();
        declare(table("orders", "Orders", "id,x", ""));

        refusal("");

        assertThat(reported(USERS, "lost")).singleElement().asString().contains("join");
        deploy("delete:" + USERS);
        assertConverged();
    }

    @Test
    void aRenameCreatesThenCarriesThenDeletesWithNoConsent() {
        deployed(table("orders", "Orders", "id", ""), entity("old", ""));
        colleague.setReadme("orders", "Read me");
        colleague.setTeam("old", "payments");
        colleague.link(colleague.tableId("orders"), colleague.entityId("old"), "feeds");
        declare(RENAMED, entity("young", "renamedFrom: entity/api/old"));

        deploy("");
        assertThat(writes())
                .containsExactly(
                        "BatchCreateMetaEntities",
                        "UpdateTableBusinessMetadata",
                        "BatchCreateMetaEntities",
                        "CreateLineageRelationship",
                        "BatchDeleteMetaEntities",
                        "BatchDeleteMetaEntities");
        assertThat(colleague.tables()).containsExactly("purchases");
        assertThat(colleague.readme("purchases")).isEqualTo("Read me");
        assertThat(colleague.entity("young").at("/Attributes/team").asText()).isEqualTo("payments");
        assertThat(colleague.links(colleague.tableId("purchases"), colleague.entityId("young")))
                .containsExactly("feeds");
        assertConverged();
    }

    @Test
    void theOldNameStaysUntilTheNewOneIsComplete() {
        deployed(table("orders", "Orders", "id", ""));
        colleague.setReadme("orders", "Read me");
        declare(RENAMED);
        always("UpdateTableBusinessMetadata", REFUSAL);

        assertThat(failedDeploy(""))
                .containsExactly("delete " + ORDERS + " skipped", "create " + PURCHASES + " failed");
        assertThat(colleague.readme("orders")).isEqualTo("Read me");
        calm();
        colleague.setReadme("purchases", "Edited since");
        deploy("");
        assertThat(colleague.tables()).containsExactly("purchases");
        assertThat(colleague.readme("purchases")).isEqualTo("Edited since");
    }

    @Test
    void whatAFailedReplacementSavedStaysUntilItsNewNameIsComplete() {
        deployed(table("orders", "Orders", "id", ""));
        colleague.setReadme("orders", "Read me");
        declare(table("orders", "Orders", "id,amount", ""));
        always("BatchCreateMetaEntities", REFUSAL);
        failedDeploy("replace:" + ORDERS);

        declare(RENAMED, Specs.STEWARD);
        always("CreateCustomAttribute", QUOTA);
        assertThat(failedDeploy("")).contains("delete " + ORDERS + " skipped", "create " + PURCHASES + " skipped");

        calm();
        deploy("");
        assertThat(colleague.readme("purchases")).isEqualTo("Read me");
        assertConverged();
    }

    @Test
    void anEditToAnUnfinishedSuccessorSurvivesItsFailedReplacement() {
        deployed(table("orders", "Orders", "id", ""));
        colleague.setReadme("orders", "Read me");
        declare(RENAMED);
        always("UpdateTableBusinessMetadata", REFUSAL);
        failedDeploy("");
        colleague.setReadme("purchases", "Edited since");
        declare(table("purchases", "Orders", "id,amount", "renamedFrom: " + ORDERS));
        always("BatchCreateMetaEntities", REFUSAL);
        failedDeploy("replace:" + PURCHASES);
        calm();

        refusal("");
        assertThat(reported(PURCHASES, "lost")).containsExactly("readme = \"Read me\"");
        deploy("overwrite:" + PURCHASES);
        assertThat(colleague.readme("purchases")).isEqualTo("Edited since");
        assertConverged();
    }

    @Test
    void aRenameIsNoConsentToOverwriteAHotfix() {
        deployed(table("orders", "Orders", "id", ""));
        colleague.setComment(colleague.tableId("orders"), "Hotfix");
        declare(RENAMED);

        refusal("");
        assertThat(reported(PURCHASES, "missingConsent")).containsExactly("overwrite");
        assertThat(reported(PURCHASES, "lost")).containsExactly("comment = \"Hotfix\"");
        deploy("overwrite:" + PURCHASES);
        assertConverged();
    }

    @Test
    void aRenameOntoATableThatExistsDropsNothingUnasked() {
        deployed(table("orders", "Orders", "id", ""), table("purchases", "Orders", "id", ""));
        colleague.defineNote();
        for (String name : List.of("orders", "purchases")) {
            colleague.setReadme(name, "About " + name);
            colleague.setNote(colleague.columnId(name, "id"), "Key of " + name);
        }
        declare(RENAMED);

        refusal("");
        assertThat(reported(PURCHASES, "lost"))
                .containsExactlyInAnyOrder(
                        "readme = \"About orders\"", "columns[id].customAttributes.note = \"Key of orders\"");
        deploy("overwrite:" + PURCHASES);
        assertThat(colleague.readme("purchases")).isEqualTo("About purchases");
        assertThat(colleague.value(colleague.column(colleague.columnId("purchases", "id")), "note"))
                .isEqualTo("Key of purchases");
    }
}
