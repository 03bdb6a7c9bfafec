package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.testing.Playground.WORKSPACE;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Fault;
import dev.metaplan.dataworks.emulator.rpc.Reading;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask.Detail;
import dev.metaplan.dataworks.goal.AuditGoal;
import dev.metaplan.dataworks.goal.ImportGoal;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskImportTest {
    private static final ImportMode UPDATE = ImportMode.of("true", false, false, false);
    private static final ImportMode CHECK = ImportMode.of("", true, true, false);
    private static final ImportMode PRUNE = ImportMode.of("true", false, true, false);
    private static final String COPY = "INSERT OVERWRITE TABLE b SELECT id FROM a;\n";

    private Emulator emulator = Playground.startEmulator();
    private final Playground project;

    TaskImportTest(@TempDir Path folder) {
        project = new Playground(folder);
        connect();
    }

    private void connect() {
        project.write("dataworks.yaml", "# Ours\n" + Playground.projectFile(emulator));
        emulator.console().addDataSource(WORKSPACE, "odps", "maxcompute");
        emulator.console().setConnection(WORKSPACE, "odps", "Prod", Map.of("project", "dw"));
    }

    @AfterEach
    void stop() {
        emulator.close();
    }

    private static PublishedTask sql(String name, String code) {
        return PublishedTask.of(name, "ODPS_SQL", code).with(Detail.DATA_SOURCE, "odps");
    }

    private long publish(PublishedTask task) {
        return emulator.console().publishTask(WORKSPACE, task);
    }

    private void pull(ImportMode mode) {
        pull("etl", mode);
    }

    private void pull(String folder, ImportMode mode) {
        emulator.clearCalls();
        new ImportGoal(project.invocation(), ImportGoal.Options.ofTasks("prod", folder), mode).run();
        assertThat(emulator.calls()).noneMatch(Call::isWrite);
    }

    private List<String> actions() {
        return emulator.calls().stream().map(Call::action).toList();
    }

    private List<String> tasks() {
        return project.validate().estate("prod").all("task").stream()
                .map(task -> task.address().path())
                .toList();
    }

    private String code(String path) {
        return Playground.io(() -> Files.readString(project.root().resolve(path)));
    }

    private String everything() {
        return Playground.textBelow(project.root().resolve("etl")) + Playground.textBelow(project.file(""));
    }

    private void refuse(Predicate<Call> which, String code) {
        emulator.faults(
                call -> Optional.<Fault>of(new Fault.Refuse(400, code, "No.")).filter(any -> which.test(call)));
    }

    @Test
    void aPulledProjectValidatesAndItsTasksAreCheckedAgainstTheDeclaredTables() {
        project.write("dw.yaml", """
                - {kind: Database, type: maxcompute, instance: ours, name: dw, external: true}
                - {kind: Table, database: dw, name: a, columns: [{name: id, type: BIGINT}]}
                - {kind: Table, database: dw, name: b, columns: [{name: id, type: BIGINT}]}
                """);
        publish(sql("copy", "INSERT INTO b SELECT id FROM ${db}.a WHERE id > ${day};")
                .with(Detail.FOLDER, "Sales/dwd")
                .with(Detail.PARAMETERS, "db=dw day=$bizdate"));
        publish(sql("draft", COPY).with(Detail.ENVIRONMENT, "Dev"));
        publish(PublishedTask.of("start", "VIRTUAL", ""));

        pull(ImportMode.ADD_ONLY);

        assertThat(project.log()).contains("Add 'odps' to 'dataSource' of database/maxcompute/ours/dw");
        assertThat(project.read("dataworks.yaml")).isEqualTo("# Ours\n" + Playground.projectFile(emulator) + """
                tasks:
                  - files: etl/odps/**/*.{sql,ms,sh,json,py,txt}
                    database: maxcompute/ours/dw
                """);
        assertThat(tasks()).containsExactly("etl/odps/sales/dwd/copy.sql");
        assertThat(project.findings()).isEmpty();
        project.edit("dw.yaml", "name: a, columns: [{name: id", "name: a, columns: [{name: key");
        assertThat(project.findings()).extracting(Finding::rule).containsOnly(Rule.MISSING_COLUMN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachDataSourceGetsItsDatabaseAndWhatCannotBeReadIsAFindingOfEveryBuild(boolean otherReadings) {
        if (otherReadings) {
            Stream.of(Reading.EMR_CODE_UNWRAPPED, Reading.LOOP_CHILDREN_LISTED, Reading.NO_NODES)
                    .forEach(emulator::assume);
        }
        emulator.console().addDataSource(WORKSPACE, "emr", "hive");
        emulator.console().addDataSource(WORKSPACE, "holo", "hologres");
        emulator.console().setConnection(WORKSPACE, "holo", "Prod", Map.of("database", "bi"));
        publish(PublishedTask.of("hive", "EMR_HIVE", COPY).with(Detail.DATA_SOURCE, "emr"));
        publish(PublishedTask.of("presto", "EMR_PRESTO", COPY).with(Detail.DATA_SOURCE, "emr"));
        publish(PublishedTask.of("serve", "HOLOGRES_SQL", "INSERT INTO b SELECT id::text FROM a;")
                .with(Detail.DATA_SOURCE, "holo"));
        publish(PublishedTask.of("py", "PYODPS3", "print(1)").with(Detail.DATA_SOURCE, "odps"));
        publish(PublishedTask.of("mr", "ODPS_MR", "jar a.jar").with(Detail.DATA_SOURCE, "odps"));
        publish(PublishedTask.of("new", "NEXT_YEARS", "?"));
        long loop = publish(PublishedTask.of("loop", "CONTROLLER_CYCLE", "").with(Detail.LOOP_TYPE, "DoWhile"));
        long child = publish(sql("child", COPY).with(Detail.PARENT, loop));

        pull(UPDATE);

        assertThat(project.log())
                .contains("1 task of the type 'PYODPS3' may move data and cannot be read: etl/odps/py.py");
        assertThat(code("etl/emr/hive.sql")).isEqualTo(COPY);
        assertThat(project.validate().estate("prod").all("database"))
                .extracting(database -> database.address().path())
                .containsExactlyInAnyOrder("hive/main/default", "hologres/bi/public", "maxcompute/main/dw");
        assertThat(project.findings().stream().filter(finding -> finding.rule() == Rule.UNREAD_SQL))
                .extracting(finding -> finding.at().file())
                .containsExactlyInAnyOrder(
                        "etl/emr/presto.sql", "etl/odps/py.py", "etl/odps/mr.mr.sql", "etl/_next_years/new.txt");
        project.write(
                "pii.yaml",
                "{kind: CustomAttribute, name: pii, displayName: P, type: TEXT, entityTypes: ['*-column']}");
        new AuditGoal(project.invocation(), false).run("prod", "pii");
        assertThat(project.report("audit.md")).contains("py.py", "mr.mr.sql", "presto.sql");
        pull(CHECK);
        emulator.console().editTask(child, sql("child", "SELECT 2;").with(Detail.PARENT, loop));
        pull(PRUNE);
        assertThat(code("etl/odps/child.sql")).isEqualTo("SELECT 2;");
    }

    @Test
    void namesAreSafeDistinctAndStable() {
        project.code("etl/odps/Mine.sql", "SELECT 0;");
        List<Long> ids = Stream.of(
                        "Orders", "orders", "../../x", "con", "a.spec", "订单 汇总", "n".repeat(300), "mine", ".hidden")
                .map(name -> publish(sql(name, "SELECT 1;")))
                .toList();
        publish(sql("deep", "SELECT 1;").with(Detail.FOLDER, "../node_modules/业务流程"));

        pull(UPDATE);

        List<String> first = tasks();
        assertThat(first)
                .hasSize(11)
                .allMatch(path -> path.matches("etl/odps(/[\\w\\p{IsHan}]{1,64})+\\.sql"))
                .contains(
                        "etl/odps/orders.sql",
                        "etl/odps/orders_" + ids.get(1) + ".sql",
                        "etl/odps/订单_汇总.sql",
                        "etl/odps/mine_" + ids.get(7) + ".sql");
        emulator.console().deleteTask(ids.get(0));
        emulator.console().editTask(ids.get(1), sql("renamed", "SELECT 2;").with(Detail.FOLDER, "elsewhere"));
        pull(PRUNE);
        assertThat(tasks()).hasSize(10).isSubsetOf(first).doesNotContain("etl/odps/orders.sql");
        assertThat(code("etl/odps/orders_" + ids.get(1) + ".sql")).isEqualTo("SELECT 2;");
        assertThat(code("etl/odps/Mine.sql")).isEqualTo("SELECT 0;");
    }

    @Test
    void onlyUpdateChangesAFileAndOnlyPruneRemovesOne() {
        long changed = publish(sql("changed", COPY));
        long gone = publish(PublishedTask.of("gone", "PYODPS3", "print(1)"));
        pull(ImportMode.ADD_ONLY);
        emulator.console().editTask(changed, sql("changed", COPY).with(Detail.DESCRIPTION, "Only this is new"));
        pull(CHECK);
        emulator.console()
                .editTask(
                        changed,
                        PublishedTask.of("changed", "ODPS_SCRIPT", "SELECT 2;").with(Detail.DATA_SOURCE, "odps"));
        emulator.console().deleteTask(gone);
        String before = everything();

        pull(ImportMode.ADD_ONLY);
        assertThat(project.log())
                .contains("takes the new code of: etl/odps/changed.sql", "prune removes: etl/_pyodps3/gone.py");
        assertThatThrownBy(() -> pull(CHECK)).hasMessageContaining("not true to their source");
        assertThat(everything()).isEqualTo(before);

        pull(UPDATE);
        assertThat(project.log()).contains("Import: 0 added, 1 changed, 0 removed, 1 kept, 0 left.");
        pull(PRUNE);
        assertThat(tasks()).containsExactly("etl/odps/changed.ms");
        assertThat(everything()).doesNotContain("_pyodps3");
        pull(CHECK);
    }

    @Test
    void aTaskThatBecomesVirtualIsPruned() {
        long id = publish(sql("t", COPY));
        publish(sql("other", COPY));
        pull(UPDATE);
        emulator.console().editTask(id, PublishedTask.of("t", "VIRTUAL", ""));

        pull(PRUNE);

        assertThat(tasks()).containsExactly("etl/odps/other.sql");
    }

    @Test
    void aTaskThatIsMadeAgainTakesOverItsFileAndOneWithAnotherDataSourceMoves() {
        long first = publish(sql("again", COPY));
        long moving = publish(sql("moving", COPY));
        pull(UPDATE);
        emulator.console().deleteTask(first);
        publish(sql("again", "SELECT 2;"));
        emulator.console().editTask(moving, sql("moving", COPY).with(Detail.DATA_SOURCE, "other"));

        pull(PRUNE);

        assertThat(project.log()).contains("does not tell in which Database etl/other/");
        assertThat(tasks()).containsExactly("etl/odps/again.sql", "etl/other/moving.sql");
        assertThat(code("etl/odps/again.sql")).isEqualTo("SELECT 2;");
        pull(CHECK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"etl/odps/t.sql", "etl/odps/t.spec.json"})
    void aLocalEditIsNeitherOverwrittenNorPruned(String file) {
        long id = publish(sql("t", COPY));
        publish(sql("other", COPY));
        pull(UPDATE);
        project.code(file, code(file).replace("\n", "\r\n"));
        pull(UPDATE);
        assertThat(project.log()).contains("0 kept");
        project.code(file, code(file).replace("FROM a", "FROM c").replace("ODPS_SQL", "odps_sql"));
        String edited = everything();

        pull(UPDATE);
        assertThat(project.log()).contains("Edited here, so not the code that is published: etl/odps/t.sql");
        emulator.console().editTask(id, sql("t", "SELECT 2;"));
        assertThatThrownBy(() -> pull(UPDATE)).hasMessageContaining("1 edit could not be made");
        emulator.console().deleteTask(id);
        assertThatThrownBy(() -> pull(PRUNE)).hasMessageContaining("1 edit could not be made");

        assertThat(everything()).isEqualTo(edited);
    }

    @Test
    void anEditThatIsPublishedIsNoLongerOneAndADeletedFileComesBack() {
        long id = publish(sql("t", COPY));
        pull(UPDATE);
        project.code("etl/odps/t.sql", "SELECT 2;");
        emulator.console().editTask(id, sql("t", "SELECT 2;"));
        pull(UPDATE);
        emulator.console().editTaskUnnoticed(id, sql("t", "SELECT 3;"));
        assertThat(project.root().resolve("etl/odps/t.sql").toFile().delete()).isTrue();

        pull(ImportMode.ADD_ONLY);

        assertThat(code("etl/odps/t.sql")).isEqualTo("SELECT 3;");
        pull(CHECK);
    }

    @Test
    void noSecretIsWritten() {
        String secret = "Zq81xPlanted";
        emulator.console().setConnection(WORKSPACE, "odps", "Prod", Map.of("project", "dw", "password", secret));
        publish(sql("set", "SET fs.oss.accessKeySecret=" + secret + ";\n" + COPY));
        publish(sql("given", "SELECT f('jdbc:mysql://h/d?password=${p}'), '${db_pwd}';")
                .with(Detail.PARAMETERS, "p=" + secret + " db_pwd=" + secret + " unused=" + secret + " " + secret));
        publish(sql("password=" + secret, COPY).with(Detail.FOLDER, "password=" + secret));
        publish(PublishedTask.of("shell", "DIDE_SHELL", "mysql -uroot -p" + secret + " -e 'SELECT 1'"));
        publish(PublishedTask.of("sync", "DI", """
                {"steps": [{"category": "reader", "stepType": "odps", "parameter": {"datasource": "odps", "table": "a", "column": ["id"]}},
                 {"category": "writer", "stepType": "mysql", "parameter": {"password": "%s", "table": "b", "column": ["id"]}}]}
                """.formatted(secret)));

        assertThat(project.outputOf(() -> pull(UPDATE)) + everything())
                .contains("is written as ${hidden} in: etl/_di/sync.json, etl/_dide_shell/shell.sh, etl/odps/set.sql")
                .doesNotContainIgnoringCase(secret);
        assertThat(tasks()).hasSize(5);
        assertThat(project.findings())
                .noneMatch(finding -> finding.at().file().endsWith("sync.json") && finding.rule() == Rule.UNREAD_SQL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Throttling.Resource", "1010219999"})
    void aPullThatIsCutShortPrunesNothingAndTheNextGoesOn(String error) {
        project.clients(setup -> new Client(setup, 1));
        long gone = publish(sql("gone", COPY));
        pull(UPDATE);
        emulator.console().deleteTask(gone);
        List<Long> ids =
                Stream.of("a", "b", "c").map(name -> publish(sql(name, COPY))).toList();
        refuse(call -> ids.get(2).toString().equals(call.parameter("Id")), error);

        assertThatThrownBy(() -> pull(PRUNE)).isInstanceOf(Failure.class);

        assertThat(tasks()).containsExactly("etl/odps/a.sql", "etl/odps/b.sql", "etl/odps/gone.sql");
        refuse(call -> false, error);
        pull(PRUNE);
        assertThat(actions()).containsOnlyOnce("GetTask");
        assertThat(tasks()).containsExactly("etl/odps/a.sql", "etl/odps/b.sql", "etl/odps/c.sql");
    }

    @Test
    void aListThatIsShortOrEmptyProvesNothing() {
        List<Long> ids =
                Stream.of("a", "b").map(name -> publish(sql(name, COPY))).toList();
        pull(UPDATE);
        String before = everything();

        emulator.faults(call -> Optional.of(new Fault.ShortPage(1)));
        assertThatThrownBy(() -> pull(PRUNE)).hasMessageContaining("cannot be seen");
        emulator.faults(call -> Optional.empty());
        ids.forEach(emulator.console()::deleteTask);
        assertThatThrownBy(() -> pull(PRUNE)).hasMessageContaining("lists no published task");

        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aFolderThatCouldDoHarmIsRefused(@TempDir Path outside) throws IOException {
        publish(sql("t", COPY));
        for (String folder :
                List.of(".", "..", "../etl", "/etl", "src", "src/main/dataworks/etl", "target/etl", "etl/*")) {
            assertThatThrownBy(() -> pull(folder, UPDATE)).hasMessageContaining("dataworks.tasks cannot be");
        }
        Files.createSymbolicLink(project.root().resolve("link"), outside);
        assertThatThrownBy(() -> pull("link/etl", UPDATE)).hasMessageContaining("symbolic link");
        pull(UPDATE);
        String flowSpec = code("etl/odps/t.spec.json");
        project.code("etl/odps/copy.spec.json", flowSpec);
        assertThatThrownBy(() -> pull(PRUNE)).hasMessageContaining("stand for the same task");
        project.code("etl/odps/copy.spec.json", "<<<<<<<\n" + flowSpec);
        assertThatThrownBy(() -> pull(PRUNE)).hasMessageContaining("no longer says which task");
        project.code("etl/odps/copy.spec.json", flowSpec.replace("10001", "10002"));
        assertThatThrownBy(() -> pull(PRUNE)).hasMessageContaining("a folder of its own");
    }

    @Test
    void aSecondPullCostsOnlyTheList() {
        costs(120);
    }

    /** The emulator refuses the calls that pass the rate, and each of those would be counted twice. */
    @Test
    @Tag("slow")
    void twoThousandTasksStayWithinTheRate() {
        emulator.close();
        emulator = Emulator.start(dev.metaplan.dataworks.emulator.Settings.of(Playground.KEY_ID, Playground.KEY_SECRET)
                .withCallsPerSecond(50));
        connect();
        project.edit("dataworks.yaml", "100000", "40");
        costs(2000);
    }

    private void costs(int tasks) {
        IntStream.range(0, tasks).forEach(i -> publish(sql("t" + i, "SELECT " + i + ";")));
        int pages = (tasks + 99) / 100;
        // Each look at this clock moves it, so that progress is shown however fast the pull is.
        var seconds = new AtomicLong();
        Timing quick = Playground.QUICK;
        project.timing(new Timing(
                () -> Instant.ofEpochSecond(seconds.incrementAndGet()),
                quick.firstPause(),
                quick.poll(),
                quick.jobDeadline(),
                quick.lease(),
                quick.freshFor()));

        pull(UPDATE);

        assertThat(project.log()).containsPattern("Read \\d+ of " + tasks + "; about");
        assertThat(actions().stream().collect(groupingBy(action -> action, counting())))
                .isEqualTo(Map.of(
                        "ListTasks",
                        (long) pages,
                        "ListNodes",
                        pages + 2L,
                        "GetTask",
                        (long) tasks,
                        "ListDataSources",
                        1L));
        assertThat(tasks()).hasSize(tasks);
        String first = everything();
        pull(PRUNE);
        assertThat(actions()).containsOnly("ListTasks").hasSize(pages);
        assertThat(everything()).isEqualTo(first);
    }
}
