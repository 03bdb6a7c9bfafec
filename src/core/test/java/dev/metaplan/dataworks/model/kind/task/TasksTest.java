package dev.metaplan.dataworks.model.kind.task;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.testing.Warehouses;
import dev.metaplan.dataworks.text.finding.Finding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tasks in a project: which files are read, how they hang together, and what the goals say of them. */
class TasksTest {
    private static final String TABLES = Warehouses.declare("maxcompute/main/dw", "", "t: a b", "o: a b", "r: n");
    private static final String ENTRY = "tasks: [{files: etl/**/*.sql, database: dw}]";

    @TempDir
    Path folder;

    private Playground project;

    @BeforeEach
    void start() {
        project = new Playground(folder).write("dataworks.yaml", ENTRY).write("tables.yaml", TABLES);
    }

    @Test
    void columnsAreFollowedThroughTablesThatOtherTasksCreate() {
        Project read = Warehouses.load(
                ENTRY,
                TABLES,
                "etl/1.sql",
                "INSERT INTO o SELECT * FROM s2;\nSELECT gone FROM s2",
                "etl/2.sql",
                "CREATE TABLE s2 AS SELECT * FROM S1",
                "etl/3.sql",
                "CREATE TABLE s1 (m STRING, n STRING)",
                "etl/4.sql",
                "INSERT INTO s1 SELECT b, a FROM t");

        assertThat(Warehouses.findings(read)).containsExactly("missing-column 2");
        assertThat(Warehouses.sources(read)).isEqualTo("o.a=t.b o.b=t.a");
    }

    @Test
    void tasksThatDisagreeOnATableLeaveItsColumnsUnknown() {
        Project read = Warehouses.load(
                ENTRY,
                TABLES,
                "etl/1.sql",
                "CREATE TABLE s AS SELECT a FROM t",
                "etl/2.sql",
                "CREATE TABLE s AS SELECT b FROM t",
                "etl/3.sql",
                "INSERT INTO r SELECT c FROM s");

        assertThat(read.findings()).isEmpty();
        assertThat(Warehouses.sources(read)).isEqualTo("r.n=t.a+t.b");
    }

    @Test
    void aParameterTakesItsValueFromTheEnvironment() {
        Project read = Warehouses.load("""
            vars: {ods: dw}
            environments: {dev: {region: cn-shanghai, account: a, vars: {ods: other}}, prod: {region: cn-shanghai}}
            tasks: [{files: a.sql, database: dw, parameters: {ods: "${var.ods}"}}]""", TABLES, "a.sql", "SELECT gone FROM ${ods}.t");

        assertThat(read.findings()).extracting(Finding::environments).containsExactly(List.of("prod"));
    }

    @Test
    void aFlowSpecGivesItsOwnParametersAndDataSource() {
        Project read = Warehouses.load(
                "tasks: [{files: etl/**}]",
                TABLES + "---\n" + Warehouses.declare("holo/bi/public", "dataSource: bi", "sales: n"),
                "etl/a/a.sql",
                "SELECT n::int FROM ${name};\nSELECT gone FROM ${name}",
                "etl/a/a.schedule.json",
                """
                {"spec": {"nodes": [{"datasource": {"name": "bi"}, "script": {"parameters": [{"name": "name", "value": "sales"}]}}]}}""");

        assertThat(Warehouses.findings(read)).containsExactly("missing-column 2");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", textBlock = """
            false # SELECT gone FROM dw.hr.staff
            true # SELECT gone FROM hr.staff
            false # SET odps.namespace.schema=true; SELECT gone FROM hr.staff
            true # SELECT gone FROM default.t
            false # USE SCHEMA hr; SELECT gone FROM staff
            """)
    void findsTheTablesOfASchema(boolean schemas, String sql) {
        assertThat(Warehouses.findings(Warehouses.load(
                        "tasks: [{files: a.sql, database: maxcompute/main/dw, schemas: " + schemas + "}]",
                        TABLES + "---\n" + Warehouses.declare("maxcompute/dw/hr", "", "staff: id"),
                        "a.sql",
                        sql)))
                .containsExactly("missing-column 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", textBlock = """
            {files: [etl/*.sql, etl/*.hql], database: dw} # unmatched-pattern
            {files: etl, database: dw} # unmatched-pattern
            {files: etl/*.sql, database: dw}, {files: etl/a.sql, database: dw} # unmatched-pattern
            {files: ../etl/*.sql, database: dw} # invalid-value
            {files: etl/*.sql, database: dw, parameters: {odz: dw}} # unused-variable
            {files: etl/*.sql, database: dw, dialect: hive, schemas: true} # invalid-combination
            {files: etl/*.sql, database: maxcompute/main/wd} # unknown-reference
            {files: etl/*.sql} # missing-key
            """)
    void nothingInAnEntryIsIgnored(String entries, String rule) {
        assertThat(Warehouses.findings(
                        Warehouses.load("tasks: [" + entries + "]", TABLES, "etl/a.sql", "SELECT a FROM t")))
                .containsExactly(rule + " 1");
    }

    @Test
    void aStarFindsOnlyCodeThatPeopleWrote() {
        project.write("dataworks.yaml", "tasks: [{files: '**', database: dw}]");
        Stream.of("a.SQL", "etl/b.hql", "target/classes/a.sql", ".idea/c.sql", "etl/README.md")
                .forEach(path -> project.code(path, "SELECT a FROM t"));

        assertThat(project.validate().estate("local").all("task"))
                .extracting(task -> task.address().path())
                .containsExactly("a.SQL", "etl/b.hql");
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameFindings() throws IOException {
        project.code("etl/a.sql", "\uFEFF-- a\r\nSELECT gone FROM t");
        Files.write(folder.resolve("etl/b.sql"), "-- 订单\nSELECT gone, '订单' FROM t".getBytes("GBK"));
        Files.write(folder.resolve("etl/c.sql"), "SELECT gone FROM t".getBytes(StandardCharsets.UTF_16));
        Files.createSymbolicLink(folder.resolve("etl/d.sql"), Path.of("a.sql"));

        assertThat(project.findings())
                .extracting(finding -> finding.at() + " " + finding.rule().id())
                .containsExactly(
                        "etl/a.sql:[2,8] missing-column",
                        "etl/b.sql:[2,8] missing-column",
                        "etl/c.sql:[1,1] unread-sql",
                        "etl/d.sql:[1,1] unread-sql");
    }

    private List<String> changedTasks() {
        return project.json("diff.json").path("external").findValuesAsText("address");
    }

    @Test
    void aChangeOfLayoutOrCommentsIsNoChange() {
        project.code("etl/a.sql", "INSERT INTO o SELECT a, b FROM t")
                .commit()
                .code("etl/a.sql", "-- Copies.\ninsert into o\nselect a,\n  b from t;\n")
                .diff("", "");

        assertThat(changedTasks()).isEmpty();
    }

    @Test
    void anEditOfAStatementThatIsNotReadIsAChange() {
        project.code("etl/a.sql", "FETCH a FROM t")
                .code("etl/b.sql", "FETCH a FROM t")
                .commit()
                .code("etl/a.sql", "fetch  a\nfrom t")
                .code("etl/b.sql", "FETCH b FROM t")
                .diff("", "");

        assertThat(changedTasks()).containsExactly("task/etl/b.sql");
    }

    @Test
    void aDiffListsTheEdgesThatATaskGainsAndLoses() {
        project.code("etl/a.sql", "INSERT INTO r SELECT a FROM t")
                .code("etl/b.sql", "INSERT INTO r VALUES (1)")
                .commit();
        project.code("etl/a.sql", "INSERT INTO r SELECT max(b) FROM t")
                .code("etl/b.sql", "INSERT INTO r VALUES (2)")
                .diff("", "");

        assertThat(changedTasks()).containsExactly("task/etl/a.sql", "task/etl/b.sql");
        assertThat(project.report("diff.md"))
                .contains("- edges.dw.t.a -> dw.r.n: identity", "+ edges.dw.t.b -> dw.r.n: aggregation");
    }

    @Test
    void columnsThatChangePlacesUnderAStarAreARisk() {
        project.code("etl/a.sql", "\nINSERT INTO other.far SELECT * FROM t").commit();
        project.write("tables.yaml", Warehouses.declare("maxcompute/main/dw", "", "t: b a", "o: a b", "r: n"))
                .diff("", "");

        assertThat(project.log())
                .contains("The * on line 2 gives its columns in another order: 'b', 'a' change places.");
    }

    @Test
    void impactFollowsAColumnThroughFiltersAndToWhatOnlyReadsIt() {
        project.code("etl/a.sql", "INSERT INTO o SELECT a, 0 FROM t WHERE b > 0")
                .code("etl/b.sql", "INSERT INTO r SELECT a FROM o")
                .code("etl/report.sql", "SELECT n FROM r");
        new ImpactGoal(project.invocation(), false).run("", "t.b");

        assertThat(project.json("impact.json").get("downstream").findValuesAsText("address"))
                .containsExactly(
                        "task/etl/a.sql",
                        "table/maxcompute/main/dw/o",
                        "task/etl/b.sql",
                        "column/maxcompute/main/dw/r/n",
                        "task/etl/report.sql");
    }

    @Test
    void impactTakesAPatternAndRefusesANameThatFitsSeveral() {
        project.code("etl/a.sql", "INSERT INTO r SELECT a FROM t");
        new ImpactGoal(project.invocation(), false).run("", "column/**/a");

        assertThat(project.json("impact.json").get("downstream").findValuesAsText("address"))
                .contains("column/maxcompute/main/dw/r/n");
        assertThatThrownBy(() -> new ImpactGoal(project.invocation(), false).run("", "b"))
                .hasMessageContaining("fits column/maxcompute/main/dw/t/b, column/maxcompute/main/dw/o/b");
    }

    @Test
    void theWholeGraphHasTheEdgesOfJobsLineageAndTasks() {
        new ImpactGoal(project.delete("tables.yaml").copyExample().invocation(), false).run("", "");

        assertThat(project.json("flows.json")
                        .get("edges")
                        .valueStream()
                        .map(edge -> edge.valueStream().map(JsonNode::asText).collect(joining(" "))))
                .contains(
                        "column/lake/main/warehouse/stock_levels/units column/maxcompute/main/stock_dw/arc_warehouse_stock_levels/units job/shop_to_lake_daily identity src/main/dataworks/jobs/shop_to_lake_daily.yaml 48",
                        "column/maxcompute/main/stock_dw/arc_warehouse_stock_levels/units column/maxcompute/main/stock_dw/dwd_stock/on_hand task/src/main/etl/dwd_stock.sql aggregation src/main/etl/dwd_stock.sql 9",
                        "column/maxcompute/main/stock_dw/ads_low_stock/days_left data-source/buying_mysql/reorder_list/days_left task/src/main/etl/export_low_stock.json identity src/main/etl/export_low_stock.json 12");
    }

    @Test
    void aPasswordInATaskIsShownNowhere() {
        project.write("dataworks.yaml", "tasks: [{files: etl/*, database: dw}]")
                .code("etl/a.sql", "SELECT a FROM t")
                .commit()
                .code(
                        "etl/a.sql",
                        "CALL add_user(me) IDENTIFIED BY 'hunter';\nINSERT OVERWRITE DIRECTORY 'oss://id:hunter@bucket/a' SELECT a FROM t")
                .code(
                        "etl/b.sh",
                        "odpscmd -u id -phunter -e 'select a from gone'\nPW=hunter; mysql -p$PW -e 'select from'")
                .code("etl/c.json", "{\"password\": hunter}");
        String output = project.outputOf(() -> project.diff("", ""))
                + project.outputOf(() -> new ImpactGoal(project.invocation(), false).run("", ""));

        assertThat(output)
                .contains("a.sql:[1", "b.sh:[1", "b.sh:[2", "c.json:[1", "bucket")
                .doesNotContain("hunter");
    }

    @Test
    void aDeployWritesNoTaskAndNeedsNoneCommitted() {
        try (Emulator emulator = Playground.startEmulator()) {
            project.write("dataworks.yaml", Playground.projectFile(emulator) + ENTRY)
                    .commit()
                    .code("etl/a.sql", "SELECT a FROM t")
                    .deploy(Playground.options("prod", "", false));

            assertThat(project.changes("deploy.json")).isEmpty();
        }
    }

    @Test
    void anEditorsTextOfATaskIsChecked() {
        Invocation invocation = project.code("etl/a.sql", "SELECT a FROM t").invocation();
        invocation.workspace().edit("etl/new.sql", "SELECT gone FROM t");

        assertThat(Warehouses.findings(invocation
                        .workspace()
                        .load(invocation.sources(), invocation.workspace().files(invocation.sources()), "")))
                .containsExactly("missing-column 1");
    }
}
