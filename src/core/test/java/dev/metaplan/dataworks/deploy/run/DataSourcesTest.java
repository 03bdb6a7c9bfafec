package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.testing.Playground.WORKSPACE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Fault;
import dev.metaplan.dataworks.emulator.rpc.Reading;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.goal.DoctorGoal;
import dev.metaplan.dataworks.goal.DriftGoal;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.goal.ImportGoal;
import dev.metaplan.dataworks.goal.PlanGoal;
import dev.metaplan.dataworks.goal.ValidateGoal;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data sources, in a workspace that starts with none. */
class DataSourcesTest extends Story {
    // It needs escaping in JSON and in a URL. The searches are for its start, which no escaping changes.
    private static final String MARK = "zq7planted";
    private static final String PASSWORD = MARK + " \"&=+%\\密/x";
    private static final String SHOP = "data-source/shop_mysql";
    private static final String MYSQL = """
            ---
            kind: DataSource
            name: shop_mysql
            type: mysql
            mode: UrlMode
            description: The shop
            connection:
              address: [{host: db.internal, port: "3306"}]
              database: shop
              username: reader
              password: ${secret.SHOP_PASSWORD}
            """;
    private static final String DEV =
            MYSQL.replace("mode:", "envType: dev\nmode:").replace("db.internal", "dev.internal");
    private static final String HOLO = """
            ---
            {kind: DataSource, name: dw_holo, type: Hologres, mode: InstanceMode,
             connection: {regionId: cn-shanghai, instanceId: hg-1, database: dw, authType: PrimaryAccount}}
            """;
    private static final String JOB = Specs.job("sync", Specs.REALTIME, "Sync", "start: true");

    @BeforeEach
    void emptyWorkspace() {
        start("empty");
    }

    private void start(String name) {
        emulator.close();
        emulator = Playground.startEmulator();
        colleague = new Colleague(emulator.console(), "", WORKSPACE);
        shop = runner(folder.resolve(name))
                .variable("SHOP_PASSWORD", PASSWORD)
                .write("dataworks.yaml", Playground.projectFile(emulator));
    }

    @Override
    void declare(String... resources) {
        shop.write("all.yaml", String.join("", resources)).commit();
    }

    private JsonNode live() {
        return emulator.console().connection(WORKSPACE, "shop_mysql", "Prod");
    }

    private JsonNode listed() {
        return colleague
                .call("ListDataSources", "ProjectId", "" + WORKSPACE, "Name", "shop_mysql", "EnvType", "Prod")
                .at("/PagingInfo/DataSources/0/DataSource/0");
    }

    private void editInConsole(String key, Object value) {
        colleague.call(
                "UpdateDataSource",
                "Id",
                listed().get("Id").asText(),
                "ProjectId",
                "" + WORKSPACE,
                "Description",
                "The shop",
                "ConnectionProperties",
                ((ObjectNode) live()).putPOJO(key, value).toString());
    }

    private void secretsComeBack(String how) {
        if (!how.isEmpty()) {
            emulator.assume(Reading.valueOf(how));
        }
    }

    private void importAll(String only, ImportMode mode) {
        new ImportGoal(
                        shop.invocation(),
                        new ImportGoal.Options("prod", "", "", "", only, "", "", false, "", "", "", ""),
                        mode)
                .run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "SECRETS_IN_CLEAR", "SECRETS_LEFT_OUT", "DATA_SOURCE_OBJECTS_COUNTED"})
    void oneDeployTakesAnEmptyWorkspaceToARunningJob(String reading) {
        secretsComeBack(reading);
        declare(JOB, MYSQL, DEV, HOLO);

        assertThat(deploy(""))
                .containsExactly(
                        "create data-source/dw_holo applied",
                        "create " + SHOP + " applied",
                        "create " + SHOP + "/dev applied",
                        "create job/sync applied");

        assertThat(colleague.status("sync")).isEqualTo("Running");
        assertThat(live().get("password").asText()).isEqualTo(PASSWORD);
        assertThat(emulator.console().connection(WORKSPACE, "shop_mysql", "Dev").toString())
                .contains("dev.internal");
        emulator.clearCalls();
        assertThat(deploy("")).isEmpty();
        assertThat(actions()).isEmpty();
        assertConverged();
        new DriftGoal(shop.invocation()).run("prod", "", true, false);
    }

    @Test
    void theLocalEmulatorNeedsNoSecret() {
        shop.variable("SHOP_PASSWORD", "");
        declare(JOB, MYSQL, "---\n{kind: DataSource, name: dw_holo, type: hologres, external: true}");

        shop.deploy(Playground.options("local"));
        shop.deploy(Playground.options("local"));

        assertThat(shop.refreshedPlan("local")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "SECRETS_IN_CLEAR", "SECRETS_LEFT_OUT"})
    void anUpdateCarriesEverySecretAndWhatOthersAdded(String reading) {
        secretsComeBack(reading);
        deployed(MYSQL);
        editInConsole("properties", Map.of("useSSL", "true"));
        declare(MYSQL.replace("description: The shop\n", ""));
        shop.variable("SHOP_PASSWORD", "");
        assertThat(refusal("")).contains("are not set: SHOP_PASSWORD");
        shop.variable("SHOP_PASSWORD", PASSWORD);

        assertThat(deploy("")).containsExactly("update " + SHOP + " applied");

        assertThat(reported(SHOP, "risks")).singleElement().asString().contains("sends SHOP_PASSWORD again");
        assertThat(live().get("password").asText()).isEqualTo(PASSWORD);
        assertThat(live().at("/properties/useSSL").asText()).isEqualTo("true");
        assertThat(listed().path("Description").asText()).isEmpty();
        assertConverged();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "SECRETS_IN_CLEAR", "SECRETS_LEFT_OUT"})
    void aSecretFromTheConsoleBlocksAnUpdateUntilItIsDeclared(String reading) {
        secretsComeBack(reading);
        deployed(MYSQL);
        editInConsole("truststoreFile", "17");
        editInConsole("truststorePassword", MARK);
        assertConverged();
        String edited = MYSQL.replace("The shop", "Ours");
        declare(edited);

        assertThat(shop.outputOf(() -> deploy("overwrite:**")))
                .contains("connection.truststorePassword is in no file")
                .doesNotContain(MARK);
        assertThat(writes()).isEmpty();
        assertThat(shop.outputOf(() -> shop.refreshedPlan("prod"))).contains("plan.json", "is in no file");

        shop.variable("TRUST", "other");
        deployed(edited + "  truststorePassword: ${secret.TRUST}\n");
        assertThat(live().get("truststorePassword").asText()).isEqualTo("other");
    }

    @Test
    void rotationSendsTheNewSecretAndAnUnfinishedOneIsFinished() {
        deployed(MYSQL, HOLO, JOB);
        shop.variable("SHOP_PASSWORD", "second");
        assertThat(deploy("")).isEmpty();
        always("UpdateDataSource", new Fault.CloseConnection(false));
        assertThatThrownBy(() -> shop.deploy(Playground.rotating("SHOP_PASSWORD", "")))
                .hasMessageContaining("incomplete");
        calm();

        deploy("");

        assertThat(writes()).containsExactly("UpdateDataSource");
        assertThat(live().get("password").asText()).isEqualTo("second");
        assertConverged();
    }

    @Test
    void aSecretInsideAMapIsRotatedAndItsNeighboursAreStillCompared() {
        emulator.assume(Reading.SECRETS_IN_CLEAR);
        String nested = MYSQL + "  properties: {useSSL: 'true', trustCertificateKeyStorePassword: '${secret.STORE}'}\n";
        shop.variable("STORE", "first");
        deployed(nested);
        shop.variable("STORE", "second").deploy(Playground.rotating("STORE", ""));
        assertThat(live().get("properties").toString()).contains("second");
        assertConverged();

        editInConsole("properties", Map.of("useSSL", "false", "trustCertificateKeyStorePassword", MARK));

        assertThat(shop.outputOf(() -> shop.refreshedPlan("prod")))
                .contains("overwrite", "connection.properties")
                .doesNotContain(MARK);
    }

    @Test
    void driftIsFoundAndAccepted() {
        deployed(MYSQL);
        editInConsole("database", "shop2");
        editInConsole("password", "changed");

        assertThatThrownBy(() -> new DriftGoal(shop.invocation()).run("prod", "", true, false))
                .isInstanceOf(Failure.class);
        new DriftGoal(shop.invocation()).run("prod", "", true, true);

        assertThat(shop.read("all.yaml")).isEqualTo(MYSQL.replace("database: shop", "database: shop2"));
        emulator.clearCalls();
        shop.release("");
        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "SECRETS_IN_CLEAR", "SECRETS_LEFT_OUT"})
    void importWritesPlaceholdersAndAdoptionWritesNothing(String reading) {
        secretsComeBack(reading);
        deployed(MYSQL, DEV, HOLO, JOB);
        emulator.console().addDataSource(WORKSPACE, "bare", "maxcompute");
        shop = runner(folder.resolve("adopter")).write("dataworks.yaml", Playground.projectFile(emulator));

        importAll("", ImportMode.ADD_ONLY);

        assertThat(Playground.textBelow(shop.file("")) + shop.outputOf(() -> {}))
                .contains("${secret.SHOP_MYSQL_PASSWORD}", "${secret.SHOP_MYSQL__DEV_PASSWORD}", "envType: Dev")
                .doesNotContain(MARK, "***", "cannot say exactly");
        assertThat(shop.read("data-source/bare.yaml")).contains("external: true");
        importAll("", ImportMode.of("", true, false, false));
        shop.release("");
        assertThat(shop.changes("deploy.json")).hasSize(4).allMatch(change -> change.startsWith("adopt"));
        assertThat(reported(SHOP, "notes")).singleElement().asString().contains("dataworks.rotate");
        assertThat(writes()).isEmpty();
        assertConverged();
    }

    @Test
    void aProjectThatDoesWithoutThemGetsThemOnlyByAsking() {
        deployed(MYSQL, HOLO, JOB);
        shop = runner(folder.resolve("older")).write("dataworks.yaml", Playground.projectFile(emulator));

        importAll("job/**", ImportMode.ADD_ONLY);
        importAll("", ImportMode.of("", true, false, false));
        assertThat(shop.file("data-source")).doesNotExist();
        importAll("data-source/**", ImportMode.ADD_ONLY);

        assertThat(shop.file("data-source/dw_holo.yaml")).exists();
    }

    @Test
    void deletionNeedsConsentAndComesAfterTheJobs() {
        deployed(MYSQL, DEV, HOLO, JOB);
        declare(MYSQL, HOLO, JOB);
        refusal("");
        assertThat(deploy("delete:" + SHOP + "/dev")).containsExactly("delete " + SHOP + "/dev applied");

        declare(HOLO, JOB);
        assertThat(shop.outputOf(() -> shop.diff("HEAD~1", "delete:**"))).contains("job/sync still uses it");
        refusal("delete:**");

        declare(HOLO);
        refusal("delete:" + SHOP + ",forget:job/sync");
        assertThat(reported(SHOP, "blockers")).singleElement().asString().contains("used by job/sync");
        assertThat(refusal(shop, options("delete:**", SHOP, "", Optional.empty())))
                .contains("leaves out the change to job/sync");
        deploy("delete:**,restart:**");
        assertThat(writes()).containsSubsequence("DeleteDIJob", "DeleteDataSource");
        assertConverged();
    }

    @Test
    void someoneElsesJobKeepsItFromBeingDeleted() {
        emulator.assume(Reading.USED_DATA_SOURCE_DELETED);
        deployed(MYSQL, HOLO);
        colleague.createJob("theirs");
        declare(HOLO);

        refusal("delete:**");

        assertThat(reported(SHOP, "blockers")).singleElement().asString().contains("used by job/theirs");
        always("GetDIJob", REFUSAL);
        assertThat(refusal("delete:**")).contains("Cannot plan " + SHOP);
    }

    @Test
    void oneThatWasMadeAgainInTheConsoleIsNotOursToDelete() {
        deployed(MYSQL, HOLO);
        emulator.console().addDataSource(WORKSPACE, "shop_mysql", "mysql");
        declare(HOLO);

        assertThat(deploy("delete:**")).containsExactly("forget " + SHOP + " applied");
    }

    @Test
    void aJobWaitsForItsDataSourcesAndIsCheckedAgainstThem() {
        declare(JOB.replace("sourceDataSourceType: MySQL", "sourceDataSourceType: Oracle"), MYSQL, HOLO);
        assertThat(shop.findings())
                .extracting(Finding::message)
                .contains("The data source 'shop_mysql' is of type 'mysql', not Oracle");
        declare(JOB, MYSQL);
        refusal("");
        assertThat(reported("job/sync", "blockers")).singleElement().asString().contains("no data source 'dw_holo'");

        declare(JOB, MYSQL, HOLO);
        always("CreateDataSource", REFUSAL);
        assertThat(failedDeploy("")).contains("create job/sync skipped");
    }

    @Test
    void theTypeCannotChange() {
        deployed(MYSQL);
        declare(MYSQL.replace("type: mysql", "type: postgresql"));

        refusal("replace:**,overwrite:**");

        assertThat(reported(SHOP, "blockers")).singleElement().asString().contains("cannot make this change to type");
    }

    @Test
    void doctorTestsEachFromTheGroupOfItsJobs() {
        deployed(MYSQL, HOLO, JOB);
        declare(
                MYSQL,
                DEV,
                HOLO,
                JOB,
                MYSQL.replace("shop_mysql", "later"),
                Specs.job("other", Specs.REALTIME, "x", "").replace("shop_mysql", "later"));
        emulator.console().setConnectivity(WORKSPACE, "dw_holo", "Prod", "S_res_group_1_1", "Unreachable");

        assertThatThrownBy(() -> new DoctorGoal(shop.invocation()).run("prod", false))
                .hasMessageContaining("1 check failed");

        assertThat(shop.log().replaceAll(" +", " "))
                .contains(
                        "| Workspace | ok |",
                        "| " + SHOP + " | ok | It connects from 'S_res_group_1_1'.",
                        "| " + SHOP + "/dev | skipped | It is not deployed yet.",
                        "| data-source/dw_holo | failed | From 'S_res_group_1_1' the test gives 'Unreachable'.");
        assertThat(writes()).isEmpty();
    }

    @Test
    void theEndPointsBelowADataSourceKeepTheirAddresses() {
        String table = """
                ---
                - {kind: Database, type: mysql, instance: main, name: shop, external: true, dataSource: shop_mysql}
                - {kind: Table, database: shop, name: orders, columns: [{name: id, type: BIGINT, primaryKey: true}]}
                """;
        declare(table, JOB);
        new ImpactGoal(shop.invocation(), false).run("prod", "data-source/dw_holo/orders");
        String before = shop.report("impact.json");
        declare(table, JOB, MYSQL, HOLO);

        new ImpactGoal(shop.invocation(), false).run("prod", "data-source/dw_holo/orders");
        assertThat(shop.report("impact.json")).isEqualTo(before).contains("table/mysql/main/shop/orders");
        new ImpactGoal(shop.invocation(), false).run("prod", "data-source/dw_holo");
        assertThat(shop.report("impact.json")).contains("job/sync");
    }

    @Test
    void aPolicyThatNamesItsAddressDoesNotPassForOneThatForbidsSomething() {
        declare(
                MYSQL,
                HOLO,
                JOB,
                "---\n{kind: CustomAttribute, name: pii, displayName: P, type: TEXT, entityTypes: ['*-column']}");
        settings("conventions: {flows: [{columnsWith: {pii: [P4]}, never: [data-source/dw_holo]}]}");

        assertThat(shop.findings())
                .extracting(Finding::message)
                .anyMatch(message -> message.startsWith("'data-source/dw_holo' can match no"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: @@",
                "Password: '@@'",
                "pasword: @@",
                "properties: {password: @@}",
                "url: 'jdbc:mysql://h/d?password=@@'"
            })
    void aLiteralPasswordIsAnErrorThatNoOutputRepeats(String line) {
        for (String host : List.of("db.internal", "'${var.host}'")) {
            shop.write("dataworks.yaml", Playground.projectFile(emulator) + "vars: {host: h}\n")
                    .write(
                            "all.yaml",
                            MYSQL.replace("password: ${secret.SHOP_PASSWORD}", line.replace("@@", MARK))
                                    .replace("db.internal", host));

            assertThat(shop.outputOf(() -> new ValidateGoal(withCache()).run("")))
                    .contains("Validation found")
                    .doesNotContain(MARK);
        }
    }

    private Invocation withCache() {
        Invocation invocation = shop.invocation();
        invocation.workspace().useCache(shop.root().resolve("target/cache"), "shop", "build");
        return invocation;
    }

    /** Each way in which a call can fail. The errors quote the URL: as it was sent, decoded, and cut short inside the password. */
    private static Fault fault(int way, Call call) {
        String url = "http://127.0.0.1/?"
                + call.query().entrySet().stream()
                        .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                        .collect(joining("&"));
        return switch (way) {
            case 0 -> new Fault.Refuse(400, "InvalidParameter", "Bad request " + url + " or " + call.query());
            case 1 -> new Fault.Refuse(500, "InternalError", url.replaceFirst("(?<=" + MARK + ").*", ""));
            case 2 -> new Fault.CloseConnection(true);
            case 3 -> new Fault.HtmlPage(502, false);
            case 4 -> new Fault.ErrorAfterApplying(500, "InternalError");
            default -> new Fault.SuccessFalse();
        };
    }

    @Test
    void aFailureAtEachCallShowsNoPassword() {
        failAtEachCall(0);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void norDoesAnyOtherFailure(int way) {
        failAtEachCall(way);
    }

    /** Each goal is run with its first call failing, then with the first that has not failed yet, and so on until it passes. */
    private void failAtEachCall(int way) {
        emulator.assume(Reading.SECRETS_IN_CLEAR);
        Runnable deploy = () -> shop.deploy(Playground.options("prod", "", false));
        declare(MYSQL, HOLO, JOB);
        var output = new StringBuilder(failing(way, deploy));
        assertThat(colleague.status("sync")).isEqualTo("Running");
        declare(MYSQL.replace("The shop", "Ours"), HOLO, JOB);
        output.append(failing(way, () -> new PlanGoal(withCache(), Playground.options("prod")).run()))
                .append(failing(way, deploy))
                .append(failing(way, () -> shop.deploy(Playground.rotating("SHOP_PASSWORD", ""))))
                .append(failing(way, () -> new DriftGoal(shop.invocation()).run("prod", "", true, true)))
                .append(failing(way, () -> new DoctorGoal(shop.invocation()).run("prod", false)))
                .append(failing(way, () -> importAll("data-source/**", ImportMode.of("true", false, false, false))));
        assertThat(live().get("password").asText()).isEqualTo(PASSWORD);
        assertConverged();
        declare();
        output.append(failing(way, () -> shop.deploy(Playground.options("prod", "delete:**,restart:**", false))));

        assertConverged();
        assertThat(output + shop.git().run("cat-file", "--batch-all-objects", "--batch") + shop.read("all.yaml"))
                .contains("${secret.SHOP_PASSWORD}")
                .doesNotContain(MARK, "ConnectionProperties");
    }

    private String failing(int way, Runnable goal) {
        shop.clients(setup -> new Client(setup, 1));
        var output = new StringBuilder();
        Set<List<Object>> failed = new HashSet<>();
        for (int before = -1; before < failed.size(); ) {
            int earlier = failed.size();
            before = earlier;
            Map<List<Object>, Integer> sent = new HashMap<>();
            emulator.faults(call -> {
                List<Object> which = List.of(call.action(), String.valueOf(call.parameter("Name")));
                boolean due =
                        failed.size() == earlier && failed.add(List.of(which, sent.merge(which, 1, Integer::sum)));
                return due ? Optional.of(fault(way, call)) : Optional.empty();
            });
            output.append(shop.outputOf(goal));
        }
        assertThat(failed).isNotEmpty();
        calm();
        return output.toString();
    }
}
