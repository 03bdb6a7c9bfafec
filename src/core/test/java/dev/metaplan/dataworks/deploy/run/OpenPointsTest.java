package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.STEWARD;
import static dev.metaplan.dataworks.deploy.run.Specs.annotation;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.lineage;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Fault;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where the vendor is silent, the service may answer otherwise than the emulator does. */
class OpenPointsTest extends Story {
    private static final String RULE =
            "transformationRules: [{ruleName: r, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: ods}}]";

    /** Between these two writes, each call of an action gets this answer. */
    private void between(String first, String last, String action, Fault fault) {
        var open = new AtomicBoolean(first.isEmpty());
        emulator.faults(call -> {
            open.set(
                    call.action().equals(first) || (open.get() && !call.action().equals(last)));
            return Optional.of(fault).filter(any -> open.get() && call.action().equals(action));
        });
    }

    static Stream<Fault> jobIsGone() {
        return Stream.of(
                new Fault.Refuse(500, "InternalError.System", "errorCode: 500130, no such job"),
                new Fault.Refuse(400, "InvalidParameter", "No such job"));
    }

    @ParameterizedTest
    @MethodSource("jobIsGone")
    void aReplacedJobIsCreatedHoweverItsAbsenceIsPut(Fault fault) {
        deployed(job("sync", REALTIME, "Sync", ""));
        declare(job("sync", FULL_AND_REALTIME, "Sync", ""));
        between("DeleteDIJob", "CreateDIJob", "GetDIJob", fault);
        assertThat(deploy("replace:job/sync")).containsExactly("replace job/sync applied");
    }

    @ParameterizedTest
    @MethodSource("jobIsGone")
    void aJobThatIsStillListedIsNeverTakenForGone(Fault fault) {
        deployed(job("sync", REALTIME, "Sync", ""));
        declare(job("sync", REALTIME, "Edited", ""));
        always("GetDIJob", fault);
        refusal("");
        assertThat(shop.log() + shop.report("deploy.json")).contains("job/sync", "GetDIJob");
    }

    @ParameterizedTest
    @MethodSource("jobIsGone")
    void aJobDeletedInTheConsoleIsForgotten(Fault fault) {
        deployed(job("sync", REALTIME, "Sync", ""));
        colleague.call("DeleteDIJob", "Id", colleague.jobId("sync"));
        declare();
        always("GetDIJob", fault);
        assertThat(deploy("")).containsExactly("forget job/sync applied");
    }

    @Test
    void aCodeThatSaysNotFoundDoesSoUnderAnyStatus() {
        deployed();
        declare(table("orders", "Orders", "id", ""));
        between("", "BatchCreateMetaEntities", "GetTable", new Fault.Refuse(500, "EntityNotExist", "No"));
        assertThat(deploy("")).containsExactly("create " + ORDERS + " applied");
    }

    @Test
    void lineageBetweenNewTablesIsCreatedThoughItCannotBeListedYet() {
        deployed();
        declare(table("orders", "Orders", "id", ""), table("users", "Users", "id", ""), lineage("l", ORDERS, USERS));
        between("", "BatchCreateMetaEntities", "ListLineageRelationships", REFUSAL);
        assertThat(deploy("")).contains("create lineage/l applied");
    }

    static Stream<Fault> unsupported() {
        return Stream.of(new Fault.SuccessFalse(), new Fault.Refuse(404, "EntityNotExist", "No"));
    }

    @ParameterizedTest
    @MethodSource("unsupported")
    void aColumnDescriptionThatCannotGoBackHoldsUpNothingElse(Fault fault) {
        deployed(table("orders", "Orders", "id", ""), table("users", "Users", "id", ""));
        colleague.link(colleague.tableId("orders"), colleague.tableId("users"), "load");
        emulator.console().setColumnDescription(colleague.columnId("orders", "id"), "The key");
        declare(table("orders", "Orders", "id,x", ""), table("users", "Users", "id", ""));
        always("UpdateColumnBusinessMetadata", fault);

        deploy("replace:table/**");
        assertThat(reported(ORDERS, "lost")).anyMatch(loss -> loss.contains("The key"));
        assertThat(colleague.links(colleague.tableId("orders"), colleague.tableId("users")))
                .hasSize(1);
    }

    @Test
    void aReadmeIsClearedByACallWithNothingButTheId() {
        deployed(STEWARD, annotation("readme: Sales, customAttributes: {steward: ana}"));
        declare(STEWARD, annotation("customAttributes: {steward: bo}"));
        deploy("");
        assertThat(emulator.calls().stream().filter(Call::isWrite))
                .allMatch(call -> call.query().isEmpty())
                .map(call -> Set.copyOf(call.body().keySet()))
                .containsExactly(Set.of("Id"), Set.of("Id", "CustomAttributes"));
    }

    @Test
    void theOrderOfSelectorsAndEmptyPartsOfARuleAreNoChange() {
        String ruled =
                job("sync", REALTIME, "Sync", RULE).replace("orders}]}]", "orders}], transformationRules: [r]}]");
        String database = "{objectType: Database, expression: shop}";
        deployed(ruled);
        declare(ruled.replace(database + ", ", "")
                .replace("orders}]", "orders}, " + database + "]")
                .replace("{expression: ods}", "{expression: ods, variables: []}"));
        assertThat(deploy("")).isEmpty();
        assertThat(writes()).isEmpty();
    }

    @Test
    void aConnectionPasswordIsRotatedByNamingAnotherSecret() {
        String inline = job("sync", REALTIME, "Sync", "")
                .replace(
                        "{dataSourceName: dw_holo}",
                        "{dataSourceProperties: {connectionProperties: {password: '${secret.FIRST}'}}}");
        shop.variable("FIRST", "old-password").variable("SECOND", "new-password");
        deployed(inline);
        declare(inline.replace("FIRST", "SECOND"));
        assertThat(deploy("replace:job/sync")).containsExactly("replace job/sync applied");
        assertThat(emulator.calls()).anyMatch(call -> call.body().toString().contains("new-password"));
    }

    @Test
    void aRunThatCannotPlanReportsThatItChangedNothing() {
        declare();
        always("GetMetaEntityDef", QUOTA);
        String message = refusal("");
        assertThat(shop.changes("deploy.json")).isEmpty();
        assertThat(shop.json("deploy.json").get("error").asText())
                .isEqualTo(message)
                .contains("quota");
    }

    @Test
    void anEditToTheCaseOfAnEnumValueIsSentOnceThoughTheServiceShowsBothAlike() {
        String table =
                "---\n{kind: Table, database: shop, name: orders, columns: [{name: paid, type: \"enum('%s')\"}]}\n";
        deployed(table.formatted("Y"));
        declare(table.formatted("y"));

        deploy("");
        assertThat(writes()).containsExactly("UpdateMetaEntity");
        assertConverged();
    }
}
