package dev.metaplan.dataworks.analysis.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.goal.AuditGoal;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.goal.ImportGoal;
import dev.metaplan.dataworks.goal.PropagateGoal;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.testing.Warehouses;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModulesTest {
    static final String GOVERNANCE = """
        {kind: CustomAttribute, name: pii, displayName: PII, entityTypes: ['*-column'], type: ENUM, valueEnums: [P1, P4]}
        ---
        {kind: EntityType, name: report, displayName: Report}
        ---
        {kind: Template, name: a_report, values: {type: report, comment: A report}}
        """;
    static final String POLICY = """
        conventions:
          severity: {unused-template: off}
          flows: [{columnsWith: {pii: [P4]}, never: [kafka_*], masks: [sha2]}]
          require: [{addresses: [entity/**], comment: true}]
        """;
    static final String USERS = Warehouses.declare("maxcompute/main/ods", "dataSource: dw", "users: id phone city")
            .replace("{name: phone,", "{name: phone, customAttributes: {pii: P4},");
    private static final String TASKS = "tasks: [{files: etl/*, database: dw}]\n";
    private static final String EXPORT = """
        {"steps": [{"category": "reader", "stepType": "odps", "parameter": {"datasource": "dw", "table": "people", "column": ["tel"]}},
          {"category": "writer", "stepType": "kafka", "parameter": {"datasource": "kafka_out", "topic": "t"}}]}""";

    @TempDir
    Path folder;

    private Reactor reactor;
    private Playground governance;
    private Playground app;
    private Playground warehouse;

    @BeforeEach
    void start() {
        reactor = new Reactor(folder);
        governance =
                reactor.module("governance").write("dataworks.yaml", POLICY).write("a.yaml", GOVERNANCE);
        app = reactor.module("app", "governance").write("users.yaml", USERS);
        warehouse = reactor.module("warehouse", "app", "governance")
                .write("dataworks.yaml", TASKS)
                .write("dw.yaml", Warehouses.declare("maxcompute/main/dw", "dataSource: dw", "people: town tel"))
                .code("etl/people.sql", "INSERT INTO people\nSELECT city AS town, phone AS tel FROM ods.users");
    }

    private static List<String> found(Playground project) {
        return project.findings().stream()
                .map(finding -> finding.rule().id() + " " + finding.at())
                .toList();
    }

    @Test
    void aDependencysResourcesAreVisibleAsExternalOnes() {
        Estate estate = warehouse
                .write("r.yaml", "{kind: Entity, name: sales, template: a_report}")
                .validate()
                .estate("local");

        assertThat(warehouse.findings()).isEmpty();
        assertThat(estate.managed())
                .extracting(resource -> resource.address().toString())
                .containsExactly("entity/report/sales");
        assertThat(estate.find(Address.parse("custom-attribute/pii")))
                .map(Resource::module)
                .contains("shop:governance");
    }

    @Test
    void aModuleMayHoldTemplatesAndRulesForOthersAlone() {
        assertThat(found(governance)).isEmpty();
    }

    @Test
    void droppingAColumnFailsTheScriptsOfThoseWhoDependOnIt() {
        app.write("users.yaml", USERS.replace("city", "region"));

        assertThat(found(warehouse)).containsExactly("missing-column etl/people.sql:[2,8]");
    }

    @Test
    void aDependencysPolicyAndRequirementsHold() {
        warehouse.code("etl/out.json", EXPORT).write("r.yaml", "{kind: Entity, type: report, name: sales}");

        assertThat(found(warehouse))
                .containsExactly(
                        "forbidden-flow etl/out.json:[1,119]", "required-comment src/main/dataworks/r.yaml:[1,1]");
        warehouse
                .delete("r.yaml")
                .code("etl/people.sql", "INSERT INTO people SELECT city, sha2(phone, 256) FROM ods.users");
        assertThat(found(warehouse)).isEmpty();
    }

    @Test
    void aBreachInsideADependencyNamesItUnlessItWaivesThat() {
        Playground above = reactor.module("above", "warehouse", "app", "governance")
                .write("dataworks.yaml", TASKS)
                .code("etl/more.sql", "INSERT INTO people (tel) SELECT phone FROM ods.users");
        warehouse
                .code("etl/out.json", EXPORT)
                .code("etl/people.sql", "INSERT INTO people (town) SELECT city FROM ods.users");

        assertThat(above.outputOf(above::validate))
                .contains(
                        "shop:warehouse/etl/out.json:[1,119]",
                        "(in shop:warehouse:3) [forbidden-flow]",
                        "\"column\": [\"tel\"]");
        warehouse.write(
                "dataworks.yaml",
                TASKS + "conventions: {waive: [{rule: forbidden-flow, address: task/etl/*, reason: Agreed}]}");
        assertThat(found(above)).isEmpty();
        above.code("etl/own.json", EXPORT);
        assertThat(found(above)).containsExactly("forbidden-flow etl/own.json:[1,119]");
    }

    @Test
    void aTableThatADependencysTaskCreatesHasItsColumns() {
        warehouse.code("etl/step.sql", "CREATE TABLE step AS SELECT town FROM people");

        assertThat(found(reactor.module("above", "warehouse", "app", "governance")
                        .write("dataworks.yaml", TASKS)
                        .code("etl/a.sql", "SELECT tel FROM step")))
                .containsExactly("missing-column etl/a.sql:[1,8]");
    }

    @Test
    void aResourceHasOneOwner() {
        warehouse.write("again.yaml", "{kind: EntityType, name: Report, displayName: Mine}");

        assertThat(warehouse.findings())
                .filteredOn(finding -> finding.rule() == Rule.DUPLICATE_ADDRESS)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.at().file()).isEqualTo("src/main/dataworks/again.yaml");
                    assertThat(finding.message()).contains("shop:governance/src/main/dataworks/a.yaml:[3,1]");
                });
    }

    @Test
    void environmentsAreMatchedByName() {
        String environments =
                "environments: {dev: {region: cn-shanghai, account: a, vars: {t: trial}}, prod: {region: cn-shanghai, vars: {t: users}}}\n";
        warehouse.write(
                "dataworks.yaml", TASKS + "environments: {prod: {region: cn-shanghai}, test: {region: cn-beijing}}");
        app.write("dataworks.yaml", "environments: {prod: {region: cn-shanghai}}");
        assertThat(found(warehouse)).isEmpty();

        app.write("dataworks.yaml", environments).edit("users.yaml", "name: users", "name: '${var.t}'");
        assertThat(warehouse.findings())
                .extracting(Finding::message)
                .anyMatch(message -> message.startsWith("shop:app:3 has no environment 'test'"))
                .noneMatch(message -> message.contains("'prod'"));
    }

    @Test
    void aDiffShowsWhatAChangedDependencyBringsAndWhatThatReaches() {
        reactor.commit();
        app.edit("users.yaml", "city, type: STRING", "city, type: BIGINT");
        warehouse.diff("", "");

        assertThat(warehouse.log())
                .contains(
                        "update  table/maxcompute/main/ods/users (external)", "column/maxcompute/main/dw/people/town");
    }

    @Test
    void aProducersReviewNamesWhomItBreaksAndNotWhatWasBrokenBefore() {
        app.write("dataworks.yaml", "consumers: [shop:warehouse]");
        warehouse.code("etl/old.sql", "SELECT gone FROM people");
        reactor.commit();
        app.diff("", "");
        app.write("users.yaml", USERS.replace("city", "region"));

        assertThatThrownBy(() -> app.diff("", "")).hasMessageContaining("1 error in its consumers");
        assertThat(app.log())
                .contains("shop:warehouse/etl/people.sql:[2,8] 'ods.users' has no column 'city' (in shop:warehouse:3)")
                .doesNotContain("gone");
        assertThat(app.report("diff.md"))
                .contains("shop:warehouse/etl/people.sql:[2,8]", "column/maxcompute/main/dw/people/town");
        app.write(
                        "dataworks.yaml",
                        "consumers: [shop:warehouse]\nconventions: {waive: [{rule: missing-column, address: task/shop:warehouse/**, reason: Agreed}]}")
                .diff("", "");
    }

    @Test
    void droppingATableBreaksTheConsumersThatReadIt() {
        app.write("dataworks.yaml", "consumers: [shop:warehouse]");
        warehouse.code("etl/old.sql", "SELECT id FROM ods.never_declared");
        reactor.commit();
        app.edit("users.yaml", "name: users", "name: members");

        assertThatThrownBy(() -> app.diff("", "")).hasMessageContaining("1 error in its consumers");
        assertThat(app.log()).contains("No file declares 'ods.users'").doesNotContain("never_declared");
    }

    @Test
    void droppingAWholeDatabaseBreaksTheConsumersThatReadIt() {
        app.write("dataworks.yaml", "consumers: [shop:warehouse]");
        warehouse
                .write("dataworks.yaml", "tasks: [{files: etl/*, database: dw, parameters: {source: ods}}]")
                .code("etl/named.sql", "SELECT id FROM ${source}.users")
                .code("etl/count.sql", "SELECT count(*) FROM ODS.Users")
                .code("etl/old.sql", "SELECT id FROM ods.never_declared");
        reactor.commit();
        app.delete("users.yaml");

        assertThatThrownBy(() -> app.diff("", "")).hasMessageContaining("3 errors in its consumers");
        assertThat(app.log())
                .contains("shop:warehouse/etl/people.sql:[2,40] No file declares 'ods.users'", "etl/count.sql:[1,22]")
                .doesNotContain("never_declared");
        app.write(
                        "dataworks.yaml",
                        "consumers: [shop:warehouse]\nconventions: {waive: [{rule: missing-table, address: task/shop:warehouse/**, reason: Agreed}]}")
                .diff("", "");
    }

    @Test
    void aTableThatATaskNowCreatesIsNotTakenAwayWithItsDatabase() {
        app.write("dataworks.yaml", "consumers: [shop:warehouse]");
        reactor.commit();
        app.delete("users.yaml");
        warehouse.code("etl/users.sql", "CREATE TABLE ods.users (id STRING, phone STRING, city STRING)");

        app.diff("", "");
    }

    @Test
    void droppingAWholeDatabaseBreaksTheProjectsOwnTasksUnlessThatIsWaived() {
        warehouse
                .write("w.yaml", Warehouses.declare("maxcompute/main/w", "", "gone: a"))
                .code("etl/old.sql", "SELECT a FROM w.gone");
        reactor.commit();
        warehouse.delete("w.yaml");

        assertThatThrownBy(() -> warehouse.diff("", "")).hasMessageContaining("1 error in tasks");
        assertThat(warehouse.log()).contains("etl/old.sql:[1,15] No file declares 'w.gone' any more");

        String waiver =
                "\nconventions: {waive: [{rule: missing-table, address: task/etl/old.sql, reason: Kept elsewhere}]}";
        warehouse
                .write("dataworks.yaml", warehouse.read("dataworks.yaml") + waiver)
                .diff("", "");
        assertThat(warehouse.log()).contains("0 errors, 0 warnings");
    }

    @Test
    void aDroppedTableIsNotTakenForAnotherOfALikeName() {
        warehouse
                .write("w.yaml", Warehouses.declare("maxcompute/main/w", "", "gone: a", "kept: a"))
                .code("etl/old.sql", "SELECT a FROM dw.gone");
        reactor.commit();
        warehouse.write("w.yaml", Warehouses.declare("maxcompute/main/w", "", "kept: a"));

        warehouse.diff("", "");
    }

    @Test
    void anExportOfTheProducerMayNotTakeAConsumersData() {
        warehouse
                .write("dataworks.yaml", TASKS + "consumers: [shop:above]")
                .code("etl/people.sql", "INSERT INTO people (town) SELECT city FROM ods.users");
        reactor.module("above", "warehouse", "app", "governance")
                .write("dataworks.yaml", TASKS)
                .code("etl/more.sql", "INSERT INTO people (tel) SELECT phone FROM ods.users");
        reactor.commit();
        warehouse.code("etl/out.json", EXPORT);

        assertThatThrownBy(() -> warehouse.diff("", "")).hasMessageContaining("1 error in its consumers");
        reactor.commit();
        warehouse.code("etl/out.json", "\n" + EXPORT).diff("", "");
    }

    @Test
    void aConsumerMustDependOnTheProject() {
        warehouse.write("dataworks.yaml", TASKS + "consumers: [shop:app]");

        assertThatThrownBy(() -> warehouse.diff("", ""))
                .hasMessageContaining("shop:app:3 does not depend on shop:warehouse");
    }

    @Test
    void impactAndAuditAnswerForConsumersAndForAWholeBuild() {
        new ImpactGoal(
                        app.write("dataworks.yaml", "consumers: [shop:warehouse]")
                                .invocation(),
                        false)
                .run("", "users.city");
        assertThat(app.log()).contains("task/shop:warehouse/etl/people.sql", "column/maxcompute/main/dw/people/town");

        Invocation root = governance.invocation();
        new AuditGoal(root, true).run("", "");
        assertThat(governance.log()).contains("Classified columns: 1. Places that they reach: 1,");
    }

    @ParameterizedTest
    @CsvSource({"app, warehouse, true", "app, warehouse, false", "warehouse, app, true", "warehouse, app, false"})
    void movingAResourceDeletesNothingInEitherOrder(String from, String to, boolean giverFirst) {
        try (Emulator emulator = Playground.startEmulator()) {
            Map<String, Playground> modules = Map.of("app", app, "warehouse", warehouse);
            String environment = Playground.projectFile(emulator);
            governance.write("dataworks.yaml", environment + "conventions: {severity: {unused-template: off}}");
            app.write("dataworks.yaml", environment).write("users.yaml", USERS);
            warehouse.write("dataworks.yaml", environment + TASKS);
            modules.get(from).write("r.yaml", "{kind: Entity, name: sales, template: a_report}");
            reactor.commit();
            Stream.of(governance, app, warehouse)
                    .forEach(module -> module.deploy(Playground.options("prod", "", false)));
            modules.get(from).delete("r.yaml");
            modules.get(to).write("r.yaml", "{kind: Entity, name: sales, template: a_report}");
            modules.get(from).diff("", "");
            reactor.commit();
            (giverFirst ? List.of(from, to) : List.of(to, from))
                    .forEach(name -> modules.get(name)
                            .deploy(Playground.options("prod", name.equals(from) ? "delete:entity/**" : "", false)));

            assertThat(modules.get(from).changes("deploy.json")).containsExactly("forget entity/report/sales applied");
            assertThat(modules.get(to).changes("deploy.json")).containsExactly("adopt entity/report/sales applied");
            assertThat(modules.get(to).refreshedPlan("prod")).isEmpty();
        }
    }

    @Test
    void propagateAndImportWriteOnlyToTheirOwnModule() {
        app.write(
                "copy.yaml",
                "{kind: Table, database: maxcompute/main/ods, name: copy, columns: [{name: phone, type: STRING}]}");
        warehouse
                .code("etl/back.sql", "INSERT INTO ods.copy SELECT tel FROM people")
                .code("ddl/a.sql", "CREATE TABLE users (id STRING, phone STRING); CREATE TABLE mine (id STRING);");
        reactor.commit();
        new PropagateGoal(warehouse.invocation()).run("", "", false);

        assertThat(warehouse.log())
                .contains(
                        "column/maxcompute/main/ods/copy/phone lacks pii 'P4', and belongs to the module shop:app",
                        "Propagate: 1 written, 1 listed, 0 left");
        var options = new ImportGoal.Options("", "", "", "", "", "ddl", "maxcompute/main/ods", true, "", "", "", "");
        assertThatThrownBy(
                        new ImportGoal(warehouse.invocation(), options, ImportMode.of("true", false, true, false))::run)
                .hasMessageContaining("1 edit could not be made");
        assertThat(warehouse.log())
                .contains("it belongs to the module shop:app")
                .doesNotContain("ods/copy (");
        assertThat(app.read("users.yaml")).isEqualTo(USERS);
    }

    @Test
    void aDependencyOfADependencyCannotBeLeftOut() {
        assertThatThrownBy(reactor.module("excluding", "app").write("dataworks.yaml", "")::validate)
                .hasMessageContaining("shop:app:3 depends on shop:governance, which Maven has left out");
    }

    @Test
    void aTableThatIsTakenFromATaskFailsItsReviewWhoeverOwnedIt() {
        warehouse.code("etl/old.sql", "SELECT a FROM ods.people");
        reactor.commit();
        warehouse.diff("", "");
        app.edit("users.yaml", "name: users", "name: members");
        assertThatThrownBy(() -> warehouse.diff("", "")).hasMessageContaining("1 error in tasks");
        warehouse.edit("dw.yaml", "name: people", "name: persons");
        assertThatThrownBy(() -> warehouse.diff("", "")).hasMessageContaining("2 errors in tasks");
    }
}
