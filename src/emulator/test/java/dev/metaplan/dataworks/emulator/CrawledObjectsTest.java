package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.catalog.CrawledColumn;
import dev.metaplan.dataworks.emulator.integration.CrawlerState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrawledObjectsTest extends EmulatorFixture {
    private static final CrawledColumn ID = CrawledColumn.of("id", "bigint", "Key");
    private static final String UNDER = "ParentMetaEntityId=";
    private static final String HOLO = "holo-database:h1::sales";
    private static final String MYSQL = "mysql-database:rm-1::sales";
    private static final String MYSQL_TABLE = "mysql-table:rm-1::sales::orders";

    @ParameterizedTest
    @CsvSource({
        "mysql:rm-1,,mysql-database:rm-1::d,,mysql-table:rm-1::d::t",
        "mysql:jdbc%3Amysql%3A%2F%2Fdb-1,,mysql-database:jdbc%3Amysql%3A%2F%2Fdb-1::d,,mysql-table:jdbc%3Amysql%3A%2F%2Fdb-1::d::t",
        "hms:c-1,,hms-database:c-1::d,,hms-table:c-1::d::t",
        "maxcompute:,,maxcompute-project:::p,,maxcompute-table:::p::t",
        "maxcompute:,,maxcompute-project:::p,maxcompute-schema:::p:s,maxcompute-table:::p:s:t",
        "dlf,dlf-catalog::c,dlf-database::c:d,,dlf-table::c:d::t",
        "starrocks:i,starrocks-catalog:i:default_catalog,starrocks-database:i:default_catalog:d,,starrocks-table:i:default_catalog:d::t",
        "holo:i,,holo-database:i::d,holo-schema:i::d:s,holo-table:i::d:s:t",
        "postgresql:i,,postgresql-database:i::d,postgresql-schema:i::d:s,postgresql-table:i::d:s:t",
        "sqlserver:i,,sqlserver-database:i::d,sqlserver-schema:i::d:s,sqlserver-table:i::d:s:t",
        "oracle:i,,oracle-database:i::d,oracle-schema:i::d:s,oracle-table:i::d:s:t",
        "hybriddb_for_postgresql:i,,hybriddb_for_postgresql-database:i::d,hybriddb_for_postgresql-schema:i::d:s,hybriddb_for_postgresql-table:i::d:s:t"
    })
    void eachLevelLeadsToTheNext(String instance, String catalog, String database, String schema, String table)
            throws Exception {
        emulator.console().addDataSource(7, "source", "any");
        emulator.console().setCrawler(7, "source", instance, CrawlerState.SUCCEEDED);
        emulator.console().crawlTable(table, "Orders", List.of(ID));

        String parent = call("ListCrawlers").findValuesAsText("MetaEntityId").get(0);
        parent = catalog == null ? parent : descend(parent, "Catalogs", catalog);
        parent = descend(parent, "Databases", database);
        if (schema != null && (instance.startsWith("holo") || instance.startsWith("maxcompute"))) {
            descend(database, "Schemas", schema);
        } else {
            assertRefused("InvalidParameter", "ListSchemas", UNDER + database);
        }
        parent = schema == null ? parent : schema;
        descend(parent, "Tables", table);
        JsonNode acrossSchemas = call("ListTables", UNDER + database);
        assertThat(acrossSchemas.findValuesAsText("Id")).containsExactly(table);
        assertThat(acrossSchemas.findValuesAsText("ParentMetaEntityId")).containsExactly(parent);

        String column = table.replace("-table:", "-column:") + ":id";
        assertThat(ids("ListColumns", "TableId=" + table)).containsExactly(column);
        assertThat(ids("GetDatabase", "Id=" + database)).containsExactly(database);
        assertThat(call("GetTable", "Id=" + table).findValuesAsText("Comment")).containsExactly("Orders");
        assertThat(call("GetColumn", "Id=" + column).findValuesAsText("Type")).containsExactly("bigint");
    }

    @Test
    void onlyMaxComputeShowsPrimaryAndForeignKeys() {
        for (String table : List.of(MYSQL_TABLE, NATIVE_TABLE)) {
            emulator.console()
                    .crawlTable(
                            table,
                            ID.asPrimaryKey(),
                            CrawledColumn.of("day", "date").asForeignKey().asPartitionKey());
            assertThat(call("GetTable", "Id=" + table).at("/Table/PartitionKeys"))
                    .isEqualTo(json("['day']"));
        }
        JsonNode maxCompute = call("ListColumns", "TableId=" + NATIVE_TABLE);
        assertThat(maxCompute.findValuesAsText("PrimaryKey")).containsExactly("true", "false");
        assertThat(maxCompute.findValuesAsText("ForeignKey")).containsExactly("false", "true");
        String id = "mysql-column:rm-1::sales::orders:id";
        assertThat(call("ListColumns", "TableId=" + MYSQL_TABLE).at("/PagingInfo/Columns/0"))
                .isEqualTo(json("{'Id':'" + id + "','Name':'id','Comment':'Key','TableId':'" + MYSQL_TABLE
                        + "','Type':'bigint','Position':1,'PartitionKey':false}"));
        assertThat(call("GetColumn", "Id=" + id).findValues("PrimaryKey")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ListSchemas,holo-database:h1::sales,holo-schema:h1::sales:", "ListCatalogs,dlf,dlf-catalog::"})
    void catalogsAndSchemasAreFilteredSortedAndPaged(String action, String parent, String prefix) {
        emulator.console().crawlContainer(prefix + "raw", "Landing zone", "MANAGED");
        emulator.console().crawlContainer(prefix + "audit", "", "OTHER");
        emulator.console().crawlContainer(prefix + "mart", "", "EXTERNAL");
        String under = UNDER + parent;
        assertThat(names(action, under)).containsExactly("raw", "audit", "mart");
        assertThat(names(action, under, "SortBy=Name", "Order=Desc")).containsExactly("raw", "mart", "audit");
        assertThat(names(action, under, "SortBy=Type")).containsExactly("mart", "raw", "audit");
        assertThat(names(action, under, "Types=MANAGED,EXTERNAL")).containsExactly("raw", "mart");
        assertThat(names(action, under, "Name=DI")).containsExactly("audit");
        assertThat(call(action, under, "Comment=zone").findValuesAsText("Type")).containsExactly("MANAGED");
        assertThat(names(action, under, "PageSize=2", "PageNumber=2")).containsExactly("mart");
        assertRefused("PageSize", action, under, "PageSize=101");
        assertRefused("MissingParentMetaEntityId", action);
    }

    @Test
    void aParentMustExistAndBeOfTheRightLevel() {
        List.of(MYSQL_TABLE, NATIVE_TABLE, "dlf-table::c:d::t", "holo-table:h1::sales:public:t")
                .forEach(table -> emulator.console().crawlTable(table, ID));
        assertRefused("dlf or starrocks", "ListCatalogs", UNDER + "mysql:rm-1");
        assertRefused("Only MaxCompute and Hologres", "ListSchemas", UNDER + MYSQL);
        assertRefused("DATABASE", "ListSchemas", UNDER + "holo:h1");
        assertRefused("EntityNotExist", "ListSchemas", UNDER + "holo-database:h1::other");
        assertRefused("EntityNotExist", "ListDatabases", UNDER + "dlf-catalog::other");
        assertRefused("EntityNotExist", "ListTables", UNDER + "holo-schema:h1::sales:other");
        assertThat(ids("ListCatalogs", UNDER + "starrocks:unknown")).isEmpty();
        assertRefused("must be a catalog", "ListDatabases", UNDER + "dlf");
        assertRefused("must be a catalog", "ListDatabases", UNDER + "starrocks:i");
        assertRefused("does not have schemas", "ListSchemas", UNDER + "maxcompute-project:::proj");
        assertThatThrownBy(() -> link("holo-schema:h1::sales:public", MYSQL_TABLE, "load"))
                .hasMessageContaining("A schema cannot be an end");
    }

    @Test
    void starRocksListsEveryCatalogButOnlyTheDatabasesOfItsOwn() {
        emulator.console().crawlTable("starrocks-table:i:default_catalog:d::t", ID);
        emulator.console().crawlContainer("starrocks-catalog:i:hive", "", "HIVE");
        assertThat(names("ListCatalogs", UNDER + "starrocks:i")).containsExactly("default_catalog", "hive");
        assertThat(names("ListDatabases", UNDER + "starrocks-catalog:i:default_catalog"))
                .containsExactly("d");
        assertRefused("Only the internal catalog", "ListDatabases", UNDER + "starrocks-catalog:i:hive");
    }

    @Test
    void aDlfDataSourceNamesOneCatalogAndTheListHasThemAll() {
        emulator.console().addDataSource(7, "lake", "dlf");
        emulator.console().setConnection(7, "lake", "Prod", Map.of("catalogId", "clg-1"));
        emulator.console().setConnection(7, "lake", "Dev", Map.of("catalogId", "clg-2"));
        List.of("clg-1", "clg-2", "clg-3")
                .forEach(id -> emulator.console().crawlContainer("dlf-catalog::" + id, "", ""));
        assertThat(call("ListDataSources", "ProjectId=7", "EnvType=Prod").findValuesAsText("catalogId"))
                .containsExactly("clg-1");
        assertThat(names("ListCatalogs", UNDER + "dlf")).containsExactly("clg-1", "clg-2", "clg-3");
    }

    @Test
    void catalogsAndMaxComputeSchemasShowTheirTimes() {
        List.of("dlf-catalog::c", "maxcompute-schema:::p:s", "holo-schema:h1::sales:s")
                .forEach(id -> emulator.console().crawlContainer(id, "", ""));
        assertThat(call("ListCatalogs", UNDER + "dlf").findValues("CreateTime")).hasSize(1);
        assertThat(call("ListSchemas", UNDER + "maxcompute-project:::p").findValues("CreateTime"))
                .hasSize(1);
        assertThat(call("ListSchemas", UNDER + HOLO).findValues("CreateTime")).isEmpty();
    }

    @Test
    void tablesSortByNameAcrossSchemas() {
        emulator.console().crawlTable("holo-table:h1::sales:audit:z", ID);
        emulator.console().addNativeTable("holo-table:h1::sales:public:a", List.of("id"));
        assertThat(names("ListSchemas", UNDER + HOLO)).containsExactly("audit", "public");
        assertThat(names("ListTables", UNDER + HOLO, "SortBy=Name")).containsExactly("a", "z");
    }

    @Test
    void aLaterCrawlKeepsTheAnnotationsOfWhatStays() {
        String old = "maxcompute-column:::proj::orders:old";
        emulator.console().crawlTable(NATIVE_TABLE, "Orders", List.of(ID, CrawledColumn.of("old", "string")));
        createSteward("*-column");
        call("UpdateTableBusinessMetadata", "Id=" + NATIVE_TABLE, "Readme=Notes");
        for (String id : List.of(NATIVE_COLUMN, old)) {
            call(
                    "UpdateColumnBusinessMetadata",
                    "Id=" + id,
                    "Description=Mine",
                    "CustomAttributes={'steward':['ana']}");
        }

        emulator.console().crawlTable(NATIVE_TABLE, CrawledColumn.of("day", "date"), CrawledColumn.of("id", "string"));

        assertThat(names("ListColumns", "TableId=" + NATIVE_TABLE)).containsExactly("day", "id");
        JsonNode id = call("GetColumn", "Id=" + NATIVE_COLUMN).get("Column");
        assertThat(id.get("Type").asText()).isEqualTo("string");
        assertThat(id.get("Position").asInt()).isEqualTo(2);
        assertThat(id.has("Comment")).isFalse();
        assertThat(id.get("BusinessMetadata"))
                .isEqualTo(json("{'Description':'Mine','CustomAttributes':{'steward':['ana']}}"));
        assertThat(call("GetTable", "Id=" + NATIVE_TABLE, "IncludeBusinessMetadata=true")
                        .toString())
                .contains("Orders", "Notes");

        emulator.console().crawlTable(NATIVE_TABLE, CrawledColumn.of("old", "string"));
        assertThat(call("GetColumn", "Id=" + old).toString()).contains(old).doesNotContain("Mine", "ana");
    }

    @Test
    void droppingTakesEverythingBelow() {
        emulator.console().crawlTable("holo-table:h1::sales:public:a", ID);
        emulator.console().crawlTable("holo-table:h1::sales:public:b", ID);
        emulator.console().dropCrawled("holo-table:h1::sales:public:a");
        assertThat(names("ListTables", UNDER + HOLO)).containsExactly("b");
        assertThat(find("GetColumn", "Id=holo-column:h1::sales:public:a:id")).isEmpty();
        emulator.console().dropCrawled(HOLO);
        assertThat(ids("ListDatabases", UNDER + "holo:h1")).isEmpty();
        assertThat(find("GetTable", "Id=holo-table:h1::sales:public:b")).isEmpty();
    }

    @Test
    void listTablesCanTrailACrawlOutsideMaxCompute() {
        emulator.console().crawlTable(MYSQL_TABLE, ID);
        emulator.console().setTableListed(MYSQL_TABLE, false);
        assertThat(ids("ListTables", UNDER + MYSQL)).isEmpty();
        assertThat(names("ListColumns", "TableId=" + MYSQL_TABLE)).containsExactly("id");
        emulator.console().setTableListed(MYSQL_TABLE, true);
        assertThat(ids("ListTables", UNDER + MYSQL)).containsExactly(MYSQL_TABLE);
        assertThatThrownBy(() -> emulator.console().setTableListed(NATIVE_TABLE, false))
                .hasMessageContaining("outside MaxCompute");
    }

    @Test
    void whatNoCrawlerCouldFindIsRefusedWhole() {
        for (String id : List.of(
                "holo-table:h1::sales::t",
                "mysql-table:rm-1::sales:public:t",
                "mysql-table:::sales::t",
                "dlf-table:::d::t",
                "starrocks-table:i:hive:d::t")) {
            assertThatThrownBy(() -> emulator.console().crawlTable(id, ID)).hasMessageContaining("must have the form");
        }
        assertThatThrownBy(() -> emulator.console().crawlTable(TABLE, ID)).hasMessageContaining("that is crawled");
        assertThatThrownBy(() -> emulator.console().crawlContainer("mysql-schema:rm-1::sales:s", "", ""))
                .hasMessageContaining("that is crawled");
        assertThatThrownBy(() -> emulator.console().crawlTable(MYSQL_TABLE, ID, ID))
                .hasMessageContaining("twice");
        assertThat(find("GetDatabase", "Id=" + MYSQL)).isEmpty();
    }

    /** Lists a level over HTTP, and checks that it holds just the expected child. */
    private String descend(String parent, String level, String child) throws Exception {
        JsonNode reply = new SignedRequest(emulator, "List" + level, UNDER + parent)
                .asGet()
                .reply();
        assertThat(reply.path("Success").asBoolean()).isTrue();
        JsonNode items = reply.at("/PagingInfo/" + level);
        assertThat(items.findValuesAsText("Id")).containsExactly(child);
        assertThat(items.findValuesAsText("ParentMetaEntityId")).containsExactly(parent);
        return child;
    }

    private List<String> ids(String action, String... pairs) {
        return call(action, pairs).findValuesAsText("Id");
    }

    private List<String> names(String action, String... pairs) {
        return call(action, pairs).findValuesAsText("Name");
    }
}
