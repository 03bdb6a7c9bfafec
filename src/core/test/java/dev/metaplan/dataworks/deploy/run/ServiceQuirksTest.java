package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FOUNDATION;
import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.STEWARD;
import static dev.metaplan.dataworks.deploy.run.Specs.alarm;
import static dev.metaplan.dataworks.deploy.run.Specs.annotation;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.lineage;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.emulator.Fault;
import dev.metaplan.dataworks.emulator.integration.Role;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.goal.DoctorGoal;
import dev.metaplan.dataworks.goal.ImportGoal;
import dev.metaplan.dataworks.testing.Playground;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways of answering that the contract allows. */
@Tag("slow")
class ServiceQuirksTest extends Story {
    private static final String ALLOW = "replace:**,delete:**";

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 403, 404, 500})
    void notFoundMayBeANumericCodeUnderAnyStatus(int status) {
        emulator.reportAbsence(status, "1010210001", "The entity does not exist.");
        deployed(
                STEWARD,
                table("orders", "Orders", "id", ""),
                table("users", "Users", "id", ""),
                entity("report", ""),
                lineage("serves", ORDERS, "entity/api/report"),
                job("sync", REALTIME, "Sync", alarm(300)));
        colleague.link(colleague.tableId("users"), colleague.tableId("orders"), "join");

        declare(
                STEWARD,
                table("orders", "Orders", "id,x", ""),
                table("people", "Users", "id", "renamedFrom: " + USERS),
                entity("other", ""),
                lineage("serves", ORDERS, "entity/api/other"),
                job("sync", FULL_AND_REALTIME, "Sync", alarm(300)));
        deploy(ALLOW);
        assertThat(colleague.links(colleague.tableId("people"), colleague.tableId("orders")))
                .containsExactly("join");
        assertConverged();
        assertThat(shop.outputOf(() -> new DoctorGoal(shop.invocation()).run("prod", true)))
                .contains(status == 403 ? "Denied" : "No check failed");

        declare(annotation("readme: Sales").replace("sales", "nothing"));
        refusal(ALLOW);
        assertThat(shop.log()).contains("DataWorks has no table with this id");
        shop.write("all.yaml", "").commit();
        assertThat(deploy(ALLOW)).hasSize(9);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 404, 500})
    void anUnknownCodeIsNoAbsenceWhileTheListHasTheObject(int status) {
        deployed(table("orders", "Old", "id", ""));
        declare(table("orders", "New", "id", ""));
        always("GetTable", new Fault.Refuse(status, "1010210001", "Something else went wrong."));

        assertThat(refusal("")).contains("1010210001");
    }

    @Test
    void oldLineageIsCarriedOver() {
        String toNative = lineage("loads", "column/lake/main/shop/orders/id", "maxcompute-column:::dw::sales:id");
        deployed(table("orders", "Orders", "id", ""), table("users", "Users", "id", ""), toNative);
        colleague.link(colleague.tableId("users"), colleague.tableId("orders"), "ancient");
        emulator.console().ageLineage(Duration.ofDays(400));
        colleague.link(colleague.tableId("orders"), colleague.nativeTable(), "last_month");
        emulator.console().ageLineage(Duration.ofDays(20));

        declare(table("orders", "Orders", "id,x", ""), table("users", "Users", "id", ""), toNative);
        deploy(ALLOW);

        assertThat(colleague.links(colleague.columnId("orders", "id"), "maxcompute-column:::dw::sales:id"))
                .containsExactly("loads");
        assertThat(colleague.links(colleague.tableId("users"), colleague.tableId("orders")))
                .containsExactly("ancient");
        assertThat(colleague.links(colleague.tableId("orders"), colleague.nativeTable()))
                .containsExactly("last_month");
        assertThat(reported(ORDERS, "unsearched")).anyMatch(note -> note.contains("older than 30 days"));
    }

    @Test
    void aShortListDoesNotDoubleAJob() {
        colleague.createJob("sync");
        declare(job("sync", REALTIME, "Sync", ""));
        always("ListDIJobs", new Fault.ShortPage(1));

        assertThat(refusal("overwrite:**")).contains("ListDIJobs hold 0 of 1 items");
    }

    @Test
    @Timeout(60)
    void aPageOrTokenThatRepeatsIsAnError() {
        String entities = IntStream.range(0, 101)
                .mapToObj(i -> entity("e" + i, "comment: Old"))
                .collect(joining());
        deployed(
                entities,
                table(
                        "orders",
                        "Old",
                        IntStream.range(0, 101).mapToObj(i -> "c" + i).collect(joining(",")),
                        ""));

        always("ListColumns", new Fault.RepeatedPage());
        assertThatThrownBy(() -> shop.refreshedPlan("prod")).hasMessageContaining("The pages of ListColumns");
        always("ListMetaEntities", new Fault.RepeatedPage());
        assertThatThrownBy(() -> new ImportGoal(
                                shop.invocation(),
                                new ImportGoal.Options("prod", "", "", "none", "", "", "", false, "", "", "", ""),
                                ImportMode.ADD_ONLY)
                        .run())
                .hasMessageContaining("The pages of ListMetaEntities repeat");
    }

    @Test
    void countsMayBeDecimalsAndParametersText() {
        deployed(
                table("orders", "Orders", "id", "attributes: {technicalMetadata.parameters: {a: '1'}}"),
                job("sync", REALTIME, "Sync", ""));
        colleague.call(
                "UpdateMetaEntity",
                "Id",
                colleague.tableId("orders"),
                "Attributes",
                "{'technicalMetadata.parameters':'{\\'a\\':\\'1\\',\\'theirs\\':\\'2\\'}'}");
        emulator.faults(call -> Optional.of(
                call.action().equals("GetTable") ? new Fault.ParametersAsText() : new Fault.DecimalCounts()));

        assertConverged();
    }

    @Test
    void doctorNamesTheMissingWorkspaceRole() {
        declare();
        emulator.console().setWorkspaceRole(Playground.WORKSPACE, Role.NONE);

        assertThat(shop.outputOf(() -> new DoctorGoal(shop.invocation()).run("prod", false)))
                .contains("needs a role in the workspace");
    }

    @Test
    void anAccountWithoutDataWorksIsTold() {
        declare();
        always("GetMetaEntityDef", new Fault.Refuse(400, "9990010001", "Not open"));

        assertThat(refusal("")).contains("not activated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ar-SA", "th-TH-u-nu-thai"})
    void digitsStayAsciiInAnyLocale(String tag) {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            shop.write(
                            "all.yaml",
                            (FOUNDATION
                                            + "---\n{kind: Table, database: shop, name: orders, columns: [{name: id, type: INT}]}")
                                    .replace("§", ""))
                    .commit();
            String output =
                    shop.outputOf(() -> shop.plan(Playground.options("prod"))) + shop.outputOf(() -> deploy(""));

            assertThat(output).contains("4 applied");
            assertThat(output + emulator.calls() + ledgerHistory()).doesNotContainPattern("[\\p{Nd}&&[^0-9]]");
        } finally {
            Locale.setDefault(usual);
        }
    }
}
