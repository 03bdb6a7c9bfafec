package dev.metaplan.dataworks.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.emulator.Console;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.catalog.CrawledColumn;
import dev.metaplan.dataworks.emulator.integration.CrawlerState;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.goal.ImportGoal;
import dev.metaplan.dataworks.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Importing what a crawler has collected, and checking against it offline. */
class CrawledImportTest {
    private static final String ORDERS = "mysql-table:rm-1::shop::orders";
    private static final String SALES = "maxcompute-table:::dw::sales";

    @TempDir
    Path folder;

    private final Emulator emulator = Playground.startEmulator();
    private final Console console = emulator.console();
    private Playground project;

    @BeforeEach
    void start() {
        project = new Playground(folder).write("dataworks.yaml", Playground.projectFile(emulator));
        source("shop_mysql", "mysql:rm-1", CrawlerState.SUCCEEDED);
        console.crawlTable(
                ORDERS,
                "Orders",
                List.of(
                        CrawledColumn.of("id", "bigint", "Number").asPrimaryKey(),
                        CrawledColumn.of("phone", "varchar(20)")));
        console.crawlTable(
                SALES,
                CrawledColumn.of("gmv", "DOUBLE"),
                CrawledColumn.of("ds", "STRING").asPartitionKey());
    }

    @AfterEach
    void stop() {
        emulator.close();
    }

    private void source(String name, String instance, CrawlerState state) {
        console.addDataSource(Playground.WORKSPACE, name, instance.replaceFirst(":.*", ""));
        console.setCrawler(Playground.WORKSPACE, name, instance, state);
    }

    private void run(String dataSource, String tables, ImportMode mode) {
        new ImportGoal(
                        project.invocation(),
                        new ImportGoal.Options(
                                "prod", "", tables, "", "", "", "", !tables.isEmpty(), dataSource, "", ""),
                        mode)
                .run();
    }

    private List<String> findings() {
        return project.findings().stream()
                .map(finding -> finding.rule().id() + ": " + finding.message() + " " + finding.hint())
                .toList();
    }

    @Test
    void aDataSourceGivesExternalTablesUnderADatabaseWithItsId() {
        run("shop_mysql", "", ImportMode.ADD_ONLY);
        assertThat(project.read("database/mysql/rm-1/shop.yaml"))
                .contains("external: true", "id: mysql-database:rm-1::shop", "dataSource: [shop_mysql]");
        assertThat(project.read("table/mysql/rm-1/shop/orders.yaml"))
                .contains("comment: Orders", "comment: Number")
                .doesNotContain("primaryKey", "position");
        assertThat(project.validate().estate("prod").managed()).isEmpty();
        assertThat(emulator.calls()).noneMatch(call -> call.isWrite());
        run("shop_mysql", "", ImportMode.ADD_ONLY);
        assertThat(project.log()).contains("Wrote 0 files", "differing: 0");
    }

    @ParameterizedTest
    @CsvSource({
        "holo:hg-1, holo-table:hg-1::dw:ods:t, holo/dw/ods",
        "postgresql:pg-1, postgresql-table:pg-1::app:public:t, postgresql/app/public",
        "maxcompute:, maxcompute-table:::three:ods:t, maxcompute/three/ods",
        "maxcompute:, maxcompute-table:::two::t, maxcompute/main/two",
        "dlf, dlf-table::cat1:lake::t, dlf/cat1/lake",
        "starrocks:sr-1, starrocks-table:sr-1:default_catalog:ads::t, starrocks/sr-1/ads",
        "mysql:jdbc%3Amysql%3A%2F%2Fdb, mysql-table:jdbc%3Amysql%3A%2F%2Fdb::crm::t, mysql/main/crm"
    })
    void everyHierarchyIsWalkedAndItsIdsLeadBack(String instance, String id, String database) {
        source("other", instance, CrawlerState.SUCCEEDED);
        console.crawlTable(id, CrawledColumn.of("a", "int"));
        run("other", "", ImportMode.ADD_ONLY);
        Estate estate = project.validate().estate("prod");
        Address table = Address.of("table", database, "t");
        assertThat(NativeIds.of(table, estate)).contains(id);
        assertThat(NativeIds.table(NativeIds.parse(id).orElseThrow(), estate).map(Resource::address))
                .contains(table);
    }

    @Test
    void whatIsNotKnownIsAnErrorAndNeverMeansNoTables() {
        run("shop_mysql", "", ImportMode.ADD_ONLY);
        String before = Playground.textBelow(folder.resolve("src"));
        ImportMode pruning = ImportMode.of("true", false, true, false);
        console.addDataSource(Playground.WORKSPACE, "bare", "mysql");
        source("fresh", "mysql:rm-1", CrawlerState.NEVER_RUN);
        source("busy", "mysql:rm-2", CrawlerState.RUNNING);
        source("in_dev", "mysql:rm-1", CrawlerState.SUCCEEDED.inDev());
        Map.of(
                        "bare",
                        "has no crawler,",
                        "fresh",
                        "has never run",
                        "busy",
                        "has collected no database",
                        "in_dev",
                        "no crawler for production",
                        "shop_mysq",
                        "Did you mean 'shop_mysql'?")
                .forEach((name, message) -> assertThatThrownBy(() -> run(name, "", pruning))
                        .isInstanceOf(Failure.class)
                        .hasMessageContaining(message));
        assertThat(Playground.textBelow(folder.resolve("src"))).isEqualTo(before);
    }

    @Test
    void anUpdateKeepsKeysThatTheTeamMarkedAndPrunesOnlyWhatIsReallyGone() {
        console.crawlTable(ORDERS + "_late", CrawledColumn.of("a", "int"));
        console.crawlTable(ORDERS + "_gone", CrawledColumn.of("a", "int"));
        run("shop_mysql", "", ImportMode.ADD_ONLY);
        String file = "table/mysql/rm-1/shop/orders.yaml";
        String before = project.edit(file, "comment: Number\n", "comment: Number\n    primaryKey: true\n")
                .read(file);
        console.crawlTable(ORDERS, CrawledColumn.of("id", "bigint"), CrawledColumn.of("phone", "varchar(32)"));
        console.setTableListed(ORDERS + "_late", false);
        console.dropCrawled(ORDERS + "_gone");

        run("shop_mysql", "", ImportMode.of("true", false, true, false));

        assertThat(project.read(file)).isEqualTo(before.replace("(20)", "(32)"));
        assertThat(project.validate().estate("prod").all("table"))
                .extracting(table -> table.address().name())
                .containsExactlyInAnyOrder("orders", "orders_late");
    }

    @Test
    void aDatabaseFromScriptsGainsTheIdAndIsNotDeclaredTwice() {
        String database =
                "{kind: Database, type: mysql, instance: main, name: shop, external: true, dataSource: shop_mysql%s}";
        project.write("shop.yaml", database.formatted(""));
        run("shop_mysql", "", ImportMode.of("true", false, false, false));
        assertThat(project.read("shop.yaml")).isEqualTo(database.formatted(", id: \"mysql-database:rm-1::shop\""));
        assertThat(project.file("table/mysql/main/shop/orders.yaml")).exists();
    }

    @Test
    void annotationsAndLineageEndsAreCheckedOffline() {
        run("", "maxcompute-project:::dw," + ORDERS, ImportMode.ADD_ONLY);
        assertThat(project.read("table/maxcompute/main/dw/sales.yaml")).contains("partitionKey: true");
        project.write("ours.yaml", """
                - {kind: TableAnnotation, id: "maxcompute-table:::dw::sales", columns: [{name: gmw, description: Money}]}
                - {kind: Lineage, name: a, srcEntity: "mysql-table:rm-1::shop::order", dstEntity: "maxcompute-column:::dw::sales:ds"}
                - {kind: Lineage, name: b, srcEntity: "mysql-column:rm-1::shop::orders:phon", dstEntity: "maxcompute-column:::unknown::t:c"}
                """);
        assertThat(findings())
                .containsExactly(
                        "not-crawled: table/maxcompute/main/dw/sales has no column 'gmw' Did you mean 'gmv'?",
                        "not-crawled: database/mysql/rm-1/shop has no table 'order' Did you mean 'orders'?",
                        "not-crawled: table/mysql/rm-1/shop/orders has no column 'phon' Did you mean 'phone'?");
    }

    @Test
    void jobsAreCheckedAgainstTheTablesWhoseKeysAreUnknownAndNotMissing() {
        run("shop_mysql", "", ImportMode.ADD_ONLY);
        project.write("job.yaml", """
                {kind: DIJob, name: sync, migrationType: RealtimeIncremental, sourceDataSourceType: MySQL, destinationDataSourceType: Hologres,
                 sourceDataSourceSettings: [{dataSourceName: shop_mysql}], destinationDataSourceSettings: [{dataSourceName: dw}],
                 resourceSettings: {realtimeResourceSettings: {resourceGroupIdentifier: g, requestedCu: 2}},
                 tableMappings: [{sourceObjectSelectionRules: [{objectType: Database, expression: shop}, {objectType: Table, expression: orders}]}]}
                """);
        assertThat(findings()).isEmpty();
        project.edit("database/mysql/rm-1/shop.yaml", "id: ", "# id: ");
        assertThat(findings()).singleElement().asString().startsWith("no-primary-key");
    }
}
