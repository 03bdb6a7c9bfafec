package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.STEWARD;
import static dev.metaplan.dataworks.deploy.run.Specs.alarm;
import static dev.metaplan.dataworks.deploy.run.Specs.annotation;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.lineage;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

/** Nothing is destroyed or overwritten unasked, and what is someone else's is left alone. */
class ConsentTest extends Story {
    @Test
    void aHotfixNeedsConsentToBeOverwritten() {
        deployed(table("orders", "Old", "id", ""));
        colleague.setComment(colleague.tableId("orders"), "Hotfix");
        declare(table("orders", "New", "id", ""));

        refusal("replace:**,delete:**,restart:**");
        assertThat(shop.log()).contains("- overwrite: " + ORDERS);
        deploy("overwrite:" + ORDERS);
        assertThat(colleague.table("orders").path("Comment").asText()).isEqualTo("New");
    }

    @Test
    void aHotfixThatTheFileAdoptsTakesNoWrite() {
        deployed(table("orders", "Old", "id", ""));
        colleague.setComment(colleague.tableId("orders"), "Hotfix");
        declare(table("orders", "Hotfix", "id", ""));

        deploy("");
        assertThat(writes()).isEmpty();
        assertConverged();
    }

    @Test
    void aFieldThatLeftTheFileIsClearedAndOneNeverInItStays() {
        deployed(entity("report", "comment: Old, attributes: {tier: gold}"));
        colleague.setTeam("report", "payments");
        declare(entity("report", ""));

        deploy("");
        assertThat(colleague.entity("report").path("Comment").asText()).isEmpty();
        assertThat(colleague.entity("report").path("Attributes").toString()).isEqualTo("{\"team\":\"payments\"}");
    }

    @Test
    void aLostLedgerAdoptsAndDestroysNothing() {
        deployed(
                table("orders", "Old", "id", ""),
                table("users", "Users", "id", ""),
                job("sync", REALTIME, "Sync", alarm(300)));
        shop.git().run("branch", "-D", LEDGER);
        declare(table("orders", "New", "id", ""), job("sync", REALTIME, "Sync", alarm(300)));

        refusal("delete:**");
        assertThat(deploy("delete:**,overwrite:" + ORDERS)).allMatch(change -> change.startsWith("adopt "));
        assertThat(writes()).containsExactly("UpdateMetaEntity");
        assertThat(colleague.tables()).containsExactlyInAnyOrder("orders", "users");
    }

    @Test
    void whatLeftTheFilesIsDeletedForgottenOrExternal() {
        deployed(entity("deleted", ""), entity("forgotten", ""), entity("theirs", ""));
        declare(entity("theirs", "comment: Never written, external: true"));

        refusal("forget:entity/api/forgotten");
        assertThat(deploy("delete:entity/**,forget:entity/api/forgotten"))
                .containsExactly(
                        "delete entity/api/deleted applied",
                        "forget entity/api/forgotten applied",
                        "forget entity/api/theirs applied");
        assertThat(writes()).containsExactly("BatchDeleteMetaEntities");
        assertThat(colleague.entities()).containsExactlyInAnyOrder("forgotten", "theirs");
        assertConverged();
    }

    @Test
    void protectionOnEitherSideBeatsConsent() {
        deployed(
                table("orders", "Orders", "id", "protect: true"),
                table("users", "Users", "id", ""),
                entity("report", "protect: true"),
                entity("old", "protect: true"));
        declare(
                table("orders", "Orders", "id,x", ""),
                table("users", "Users", "id,x", "protect: true"),
                entity("young", "renamedFrom: entity/api/old"));

        refusal("delete:**,replace:**");
        assertThat(shop.changes("deploy.json"))
                .filteredOn(change -> change.startsWith("blocked"))
                .containsExactly(
                        "blocked " + ORDERS + " skipped",
                        "blocked " + USERS + " skipped",
                        "blocked entity/api/old skipped",
                        "blocked entity/api/report skipped");
    }

    @Test
    void whatTheApiCannotDoIsBlockedWithTheWayOut() {
        String type =
                "---\n{kind: EntityType, name: report, displayName: R, attributeDefs: [{name: size, type: %s}]}\n";
        String attribute =
                "---\n{kind: CustomAttribute, name: level, displayName: L, type: ENUM, valueEnums: [%s], entityTypes: ['*-table']}\n";
        deployed(type.formatted("INT"), attribute.formatted("a, b"));
        declare(type.formatted("TEXT"), attribute.formatted("a"));

        refusal("delete:**,replace:**,overwrite:**");
        assertThat(reported("entity-type/report", "blockers"))
                .singleElement()
                .asString()
                .contains("attributeDefs[size].type", "Undo the change");
        assertThat(reported("custom-attribute/level", "blockers"))
                .singleElement()
                .asString()
                .contains("valueEnums");
    }

    @Test
    void aParentWithSomeoneElsesChildrenIsNotDeleted() {
        deployed(table("orders", "Orders", "id", ""), entity("report", ""));
        declare();
        deploy("forget:**");
        shop.write("all.yaml", "{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}")
                .commit();

        refusal("delete:**");
        assertThat(reported("database/lake/main/shop", "blockers"))
                .singleElement()
                .asString()
                .contains(ORDERS);
        assertThat(reported("entity-type/api", "blockers"))
                .singleElement()
                .asString()
                .contains("entity/api/report");
    }

    @Test
    void everythingIsDeletedChildrenFirstAndWithoutForce() {
        deployed(
                STEWARD,
                table("orders", "Orders", "id", "customAttributes: {steward: ana}"),
                entity("report", ""),
                lineage("feeds", ORDERS, "entity/api/report"));
        shop.write("all.yaml", "").commit();

        assertThat(deploy("delete:**")).hasSize(7);
        assertThat(emulator.calls()).allMatch(call -> call.parameter("Force") == null);
        assertThat(colleague
                        .call("ListMetaEntityDefs")
                        .at("/PagingInfo/TotalCount")
                        .asInt())
                .isZero();
    }

    @Test
    void anAnnotationSetsAndClearsOnlyItsOwnFields() {
        String address = "table-annotation/" + colleague.nativeTable();
        String id = "maxcompute-column:::dw::sales:id";
        String total = "maxcompute-column:::dw::sales:total";
        emulator.console().setColumnDescription(total, "Theirs");
        colleague.call("UpdateTableBusinessMetadata", "Id", colleague.nativeTable(), "Readme", "Their readme");
        deployed(STEWARD, annotation("customAttributes: {steward: ana}, columns: [{name: id, description: Ours}]"));
        assertThat(colleague.value(colleague.tableById(colleague.nativeTable()), "steward"))
                .isEqualTo("ana");
        assertThat(colleague.column(id).at("/BusinessMetadata/Description").asText())
                .isEqualTo("Ours");

        declare(STEWARD, annotation("readme: Ours, columns: [{name: totl, description: Ours}]"));
        refusal("overwrite:**");
        assertThat(reported(address, "blockers")).singleElement().asString().contains("no column 'totl'");
        declare(STEWARD, annotation("readme: Ours"));
        refusal("");
        assertThat(reported(address, "missingConsent")).containsExactly("overwrite");

        declare(STEWARD);
        deploy("delete:" + address);
        assertThat(writes()).containsExactly("UpdateTableBusinessMetadata", "UpdateColumnBusinessMetadata");
        JsonNode table = colleague.tableById(colleague.nativeTable());
        assertThat(colleague.value(table, "steward")).isEmpty();
        assertThat(table.at("/BusinessMetadata/Readme").asText()).isEqualTo("Their readme");
        assertThat(colleague.column(id).at("/BusinessMetadata/Description").asText())
                .isEmpty();
        assertThat(colleague.column(total).at("/BusinessMetadata/Description").asText())
                .isEqualTo("Theirs");
    }

    @Test
    void onlyOurOwnLineageIsEverDeleted() {
        String orders = table("orders", "Orders", "id", "");
        deployed(orders, lineage("ours", colleague.nativeTable(), ORDERS));
        colleague.link(colleague.nativeTable(), colleague.tableId("orders"), "ours");
        emulator.console().addPlatformLineage(colleague.nativeTable(), colleague.tableId("orders"));
        declare(orders, lineage("ours", ORDERS, colleague.nativeTable()));
        deploy("replace:lineage/ours");
        assertThat(colleague.links(colleague.tableId("orders"), colleague.nativeTable()))
                .containsExactly("ours");
        declare(orders);
        deploy("delete:lineage/ours");

        assertThat(colleague.links(colleague.tableId("orders"), colleague.nativeTable()))
                .isEmpty();
        assertThat(colleague.links(colleague.nativeTable(), colleague.tableId("orders")))
                .hasSize(2);
    }
}
