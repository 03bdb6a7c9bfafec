package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtendedTablesTest extends EmulatorFixture {

    @BeforeEach
    void lake() {
        createLake();
    }

    @Test
    void columnsReadBackByPositionWithOnlyTheFlagsThatWereSet() {
        assertThat(call("ListColumns", "TableId=" + TABLE).at("/PagingInfo/Columns"))
                .isEqualTo(json("""
                [{'Id':'custom_lake-column:prod::sales::orders:id','Name':'id','Comment':'Key','Type':'BIGINT',
                  'Position':1,'PrimaryKey':true,'TableId':'custom_lake-table:prod::sales::orders'},
                 {'Id':'custom_lake-column:prod::sales::orders:day','Name':'day','Type':'STRING',
                  'Position':2,'TableId':'custom_lake-table:prod::sales::orders'}]"""));
    }

    @Test
    void writeKeysMapToReadFields() {
        call("UpdateMetaEntity", "Id=" + DATABASE, "Attributes={'technicalMetadata.location':'oss://lake'}");
        call("UpdateMetaEntity", "Id=" + TABLE, """
                Attributes={'tableType':'VIEW','partitionKeys':'[\\'day\\',\\'hour\\']','technicalMetadata.owner':'ana',
                'technicalMetadata.compressed':'true','technicalMetadata.parameters':'{\\'days\\':30}'}""");
        JsonNode table = call("GetTable", "Id=" + TABLE).get("Table");
        assertThat(table.get("PartitionKeys")).isEqualTo(json("['day','hour']"));
        assertThat(table.get("TechnicalMetadata"))
                .isEqualTo(json("{'Owner':'ana','Compressed':true,'Parameters':{'days':'30'}}"));
        assertThat(table.has("BusinessMetadata")).isFalse();
        assertThat(call("GetDatabase", "Id=" + DATABASE)
                        .at("/Database/LocationUri")
                        .asText())
                .isEqualTo("oss://lake");

        call("UpdateMetaEntity", "Id=" + TABLE, "Attributes={'tableType':null,'partitionKeys':null}");
        table = call("GetTable", "Id=" + TABLE).get("Table");
        assertThat(table.get("TableType").asText()).isEqualTo("TABLE");
        assertThat(table.has("PartitionKeys")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            parentMetaEntityId | mandatory
            parentMetaEntityId=custom_lake:prod | must be a custom_lake-database
            parentMetaEntityId=custom_lake-database:prod::other | does not exist
            owner=ana | cannot be written
            partitionKeys=day | JSON array
            columns=[{'name':'a'}] | type is mandatory
            columns=[{'name':'a b','type':'INT'}] | does not match
            columns=[{'name':'a','type':'INT','nullable':true}] | cannot be written
            columns=[{'name':'a','type':'INT'},{'name':'a','type':'INT'}] | twice
            """)
    void aFailedItemLeavesNothingBehind(String change, String reason) {
        assertThat(create("custom_lake-table", "items", "parentMetaEntityId=" + DATABASE, change)
                        .get("ErrorMessage")
                        .asText())
                .contains(reason);
        assertThat(find("GetTable", "Id=custom_lake-table:prod::sales::items")).isEmpty();
    }

    @Test
    void structureIsFixed() {
        assertRefused("cannot be written", "UpdateMetaEntity", "Id=" + TABLE, "Attributes={'columns':'[]'}");
        assertRefused(
                "cannot be written", "UpdateMetaEntity", "Id=" + DATABASE, "Attributes={'parentMetaEntityId':'x'}");
        assertRefused("integer", "UpdateMetaEntity", "Id=" + COLUMN, "Attributes={'position':'first'}");
        assertRefused("true or false", "UpdateMetaEntity", "Id=" + COLUMN, "Attributes={'primaryKey':'yes'}");
        assertRefused("EntityNotExist", "UpdateMetaEntity", "Id=" + COLUMN + "2", "Comment=New");
        assertRefused("InvalidParameter", "GetMetaEntity", "Id=" + TABLE);
        assertThat(create("custom_lake-column", "extra").get("ErrorMessage").asText())
                .contains("with their table");
        assertThat(create("custom_lake-database", "deep", "parentMetaEntityId=custom_lake:prod:x")
                        .get("ErrorMessage")
                        .asText())
                .contains("instance");
        assertThat(delete(COLUMN).get("ErrorMessage").asText()).contains("with their table");
        assertThat(delete(DATABASE).get("ErrorMessage").asText()).contains("still has tables");
    }

    @Test
    void aRecreatedTableHasLostEverythingThatWasAttached() {
        createSteward("*-table,custom_lake-column");
        emulator.console().addNativeTable(NATIVE_TABLE, List.of("id"));
        call("UpdateTableBusinessMetadata", "Id=" + TABLE, "Readme=Notes", "CustomAttributes={'steward':['ana']}");
        call("UpdateMetaEntity", "Id=" + COLUMN, "CustomAttributes={'steward':['ana']}");
        List<String> edges = List.of(link(NATIVE_TABLE, TABLE, "load"), link(COLUMN, NATIVE_COLUMN, "load"));
        long created = call("GetTable", "Id=" + TABLE).at("/Table/CreateTime").asLong();

        delete(TABLE);
        createTable("orders");

        JsonNode table =
                call("GetTable", "Id=" + TABLE, "IncludeBusinessMetadata=true").get("Table");
        assertThat(table.get("CreateTime").asLong()).isGreaterThan(created);
        assertThat(table.get("BusinessMetadata")).isEqualTo(json("{'CustomAttributes':{}}"));
        assertThat(call("GetColumn", "Id=" + COLUMN).findValues("steward")).isEmpty();
        assertThat(edges)
                .allMatch(id -> find("GetLineageRelationship", "Id=" + id).isEmpty());
    }

    @Test
    void listsArePagedFuzzyAndWithoutMetadata() {
        IntStream.range(0, 11).forEach(i -> createTable("t" + i));
        String parent = "ParentMetaEntityId=" + DATABASE;
        JsonNode second = call("ListTables", parent, "PageNumber=2").get("PagingInfo");
        assertThat(second.get("TotalCount").asInt()).isEqualTo(12);
        assertThat(second.findValuesAsText("Name")).containsExactly("t9", "t10");
        assertThat(second.findValues("TechnicalMetadata")).isEmpty();
        assertThat(call("ListTables", parent, "PageNumber=3").at("/PagingInfo/Tables"))
                .isEqualTo(json("[]"));
        assertThat(call("ListTables", parent, "Name=t1", "SortBy=Name", "Order=Desc")
                        .findValuesAsText("Name"))
                .containsExactly("t10", "t1");
        assertThat(call("ListTables", parent, "TableTypes=VIEW").findValuesAsText("Name"))
                .isEmpty();
        assertRefused("from 1 to 100", "ListTables", parent, "PageSize=101");
        assertRefused("at least 1", "ListTables", parent, "PageNumber=0");
        assertRefused("must be one of", "ListTables", parent, "SortBy=Size");
    }

    @Test
    void absenceIsReportedInMoreThanOneWay() {
        assertRefused("EntityNotExist", "GetTable", "Id=" + TABLE + "2");
        assertRefused("EntityNotExist", "ListTables", "ParentMetaEntityId=" + DATABASE + "2");
        assertThat(call("GetDatabase", "Id=" + DATABASE + "2").fieldNames())
                .toIterable()
                .containsExactly("RequestId", "Success");
        assertThat(call("ListDatabases", "ParentMetaEntityId=custom_lake:dev").findValuesAsText("TotalCount"))
                .containsExactly("0");
    }

    private JsonNode delete(String id) {
        return call("BatchDeleteMetaEntities", "Ids=" + id).at("/Results/0");
    }
}
