package dev.metaplan.dataworks.deploy.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Fault;
import dev.metaplan.dataworks.goal.DoctorGoal;
import dev.metaplan.dataworks.model.call.Check;
import dev.metaplan.dataworks.model.call.Secrets;
import dev.metaplan.dataworks.model.call.Session;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.api.Connection;
import dev.metaplan.dataworks.remote.api.SignedTransport;
import dev.metaplan.dataworks.remote.api.Transport;
import dev.metaplan.dataworks.testing.Git;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.secret.Redactor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The doctor, on a healthy service and on faulty ones. */
class DoctorTest {
    @TempDir
    Path folder;

    private final Emulator emulator = Playground.startEmulator();
    private Playground project;

    @BeforeEach
    void start() {
        emulator.console().addDataSource(Playground.WORKSPACE, "shop_mysql", "mysql");
        project = new Playground(folder.resolve("project"))
                .write("dataworks.yaml", Playground.projectFile(emulator))
                .commit();
    }

    @AfterEach
    void stop() {
        emulator.close();
    }

    private void run(boolean probe) {
        new DoctorGoal(project.invocation()).run("prod", probe);
    }

    private List<String> checks(String result) {
        return project.report("doctor.md")
                .lines()
                .map(line -> line.split("\\s*\\|\\s*", -1))
                .filter(cells -> cells[2].equals(result))
                .map(cells -> cells[1])
                .toList();
    }

    private List<String> failed(boolean probe) {
        assertThatThrownBy(() -> run(probe)).isInstanceOf(Failure.class).hasMessageContaining("doctor.md");
        assertThat(project.log()).doesNotContain(Playground.KEY_SECRET);
        return checks("failed");
    }

    private void on(String action, Fault fault) {
        emulator.faults(call -> Optional.of(fault).filter(any -> call.action().equals(action)));
    }

    private long definitions() {
        return Stream.of("ListMetaEntityDefs", "ListCustomAttributes")
                .mapToLong(action -> emulator.console()
                        .call(action, Map.of())
                        .get("PagingInfo")
                        .get("TotalCount")
                        .asLong())
                .sum();
    }

    @Test
    void passesAHealthySetUpAndWritesNothing() {
        Git remote = Git.init(folder.resolve("remote.git"), "--bare");
        project.git().run("remote", "add", "origin", remote.directory().toString());
        run(false);
        assertThat(checks("ok")).containsExactly("Region", "Credentials", "Workspace", "Permissions", "Ledger");
        assertThat(emulator.calls()).isNotEmpty().noneMatch(Call::isWrite);
        assertThat(remote.run("for-each-ref")).isEmpty();

        project.git()
                .run(
                        "remote",
                        "set-url",
                        "--push",
                        "origin",
                        folder.resolve("nowhere").toString());
        assertThat(failed(false)).containsExactly("Ledger");
        assertThat(project.log()).contains("Cannot push");
        project.git()
                .run("remote", "set-url", "origin", folder.resolve("nowhere").toString());
        assertThat(failed(false)).containsExactly("Ledger");
        assertThat(project.log()).contains("Cannot fetch");
    }

    @Test
    void findsMissingAndRejectedCredentials() {
        emulator.faults(call ->
                Optional.of(new Fault.Refuse(400, "SignatureDoesNotMatch", "Signed with " + Playground.KEY_SECRET)));
        assertThat(failed(true)).containsExactly("Credentials", "Probe");
        assertThat(emulator.calls()).hasSize(1);
        project.edit("dataworks.yaml", "serverId: test", "serverId: other");
        assertThat(failed(false)).containsExactly("Credentials");
        assertThat(project.log()).contains("settings.xml has no");
    }

    @Test
    void findsAnEndpointThatIsNotTheService() {
        emulator.faults(call -> Optional.of(new Fault.HtmlPage(502, false)));
        assertThat(failed(false)).containsExactly("Region");
    }

    @Test
    void findsAWrongWorkspaceAndAMissingDataSource() {
        project.copyExample()
                .write(
                        "dataworks.yaml",
                        Playground.projectFile(emulator) + "vars: {resourceGroup: group, syncCu: 2}\n");
        assertThat(failed(false)).containsExactly("Workspace");
        assertThat(project.log()).contains("no data source 'dw_holo'");
        on("ListDataSources", new Fault.Refuse(400, "Invalid.Tenant.ProjectNotExists", "No such workspace"));
        assertThat(failed(false)).containsExactly("Workspace");
        assertThat(project.log()).contains("is a workspace in this region");
    }

    @Test
    void doesNotVouchForJobsThatItCannotRead() {
        project.write("broken.yaml", "kind: DIJob\nname: [");
        run(false);
        assertThat(project.log()).contains("their jobs' data sources are unchecked");
    }

    @Test
    void namesTheActionThatIsDenied() {
        on("GetTable", new Fault.Refuse(403, "Forbidden.RAM", "No"));
        assertThat(failed(false)).containsExactly("Permissions");
        assertThat(project.log()).contains("Denied: dataworks:GetTable.");
    }

    @Test
    void theProbePassesAndLeavesNothing() {
        run(true);
        assertThat(checks("ok"))
                .contains(
                        "Not found: GetTable",
                        "Not found: GetDIJob",
                        "Id of a table",
                        "Shape of columns",
                        "Clearing a comment",
                        "Lineage",
                        "Clean-up");
        assertThat(checks("skipped")).isEmpty();
        assertThat(definitions()).isZero();
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("GetDIJob", new Fault.SuccessFalse(), "Not found: GetDIJob"),
                Arguments.of("UpdateMetaEntity", new Fault.IgnoreParameter("Comment"), "Clearing a comment"),
                Arguments.of("UpdateMetaEntity", new Fault.IgnoreParameter("Attributes"), "Clearing a table attribute"),
                Arguments.of(
                        "UpdateMetaEntity", new Fault.IgnoreParameter("CustomAttributes"), "Setting a custom value"),
                Arguments.of("UpdateMetaEntityDef", new Fault.IgnoreParameter("Description"), "Clearing a description"),
                Arguments.of("BatchCreateMetaEntities", new Fault.FailItem("sample"), "Id of a database"),
                Arguments.of("BatchCreateMetaEntities", new Fault.CloseConnection(true), "Id of an entity"),
                Arguments.of("CreateLineageRelationship", new Fault.SuccessFalse(), "Lineage"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void theProbeFindsAFaultAndStillCleansUp(String action, Fault fault, String check) {
        on(action, fault);
        assertThat(failed(true)).contains(check).doesNotContain("Clean-up");
        assertThat(definitions()).isZero();
    }

    @Test
    void theProbeFindsColumnsThatComeBackDifferent() {
        emulator.faults(call -> {
            String table = String.valueOf(call.parameter("TableId"));
            if (call.action().equals("ListColumns") && table.contains("probe_")) {
                emulator.console()
                        .find(
                                "UpdateMetaEntity",
                                Map.of("Id", Ids.column(table, "id"), "Attributes", "{\"primaryKey\": \"false\"}"));
            }
            return Optional.empty();
        });
        assertThat(failed(true)).contains("Shape of columns");
        assertThat(project.log()).contains("primaryKey is false where true was sent");
    }

    @Test
    void theProbeFindsAnotherSchemeOfIdsAndDeletesByIt() {
        var redactor = new Redactor();
        var real = new SignedTransport(
                new Connection(
                        emulator.endpoint(),
                        Optional.of(new Connection.Keys(Playground.KEY_ID, Playground.KEY_SECRET)),
                        Optional.empty()),
                redactor);
        Transport otherScheme = call -> {
            String ids = call.body().getOrDefault("Ids", "");
            Transport.Reply reply = real.send(
                    ids.contains("-table:")
                            ? call.inBody("Ids", ids.endsWith("/sample") ? ids.replace("/", "::") : ids + "_unknown")
                            : call);
            return new Transport.Reply(reply.status(), reply.body().replace("::sample::sample", "::sample/sample"));
        };
        var client = new Client(new Client.Setup(() -> otherScheme, 100_000, Playground.QUICK, redactor, call -> {}));
        var session = new Session(client, "", new Secrets(Map.of(), redactor), Playground.QUICK, "run");
        assertThat(new Probe(Service.of(session), "probe_1").run())
                .filteredOn(Check::hasFailed)
                .singleElement()
                .satisfies(check -> {
                    assertThat(check.name()).isEqualTo("Id of a table");
                    assertThat(check.detail()).contains("::sample/sample");
                });
        assertThat(definitions()).isZero();
    }

    @Test
    void theProbeNamesWhatItCanNeitherReadNorRemove() {
        emulator.faults(call -> Optional.ofNullable(Map.<String, Fault>of(
                        "GetCustomAttribute", new Fault.Refuse(404, "EntityNotExist", "None"),
                        "DeleteCustomAttribute", new Fault.Refuse(403, "Forbidden.RAM", "No"))
                .get(call.action())));
        assertThat(failed(true)).contains("Custom attribute", "Clean-up");
        assertThat(project.log()).contains("Remove these in the console: custom-attribute/probe_");
    }

    @Test
    void theProbeNamesWhatItCannotRemove() {
        on("DeleteMetaEntityDef", new Fault.Refuse(403, "Forbidden.RAM", "No"));
        assertThat(failed(true)).containsExactly("Clean-up");
        assertThat(project.log())
                .containsPattern("Remove these in the console: entity-type/probe_\\w+-table .*Forbidden.RAM")
                .doesNotContain("table/probe_");
    }
}
