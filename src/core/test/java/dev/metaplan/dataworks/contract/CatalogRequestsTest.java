package dev.metaplan.dataworks.contract;

import static dev.metaplan.dataworks.contract.Wire.json;
import static dev.metaplan.dataworks.contract.Wire.shown;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.text.finding.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The catalog's requests, against expectations written from the vendor's API reference. */
class CatalogRequestsTest {
    private static final String DEFINITIONS = """
            - {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
            - kind: EntityType
              name: customer_api
              displayName: Customer API
              attributeDefs:
                - {name: level, type: ENUM, allowedValues: [L1, L2], isOptional: false}
                - {name: profile, type: JSON}
                - {name: launched, type: DATE}
            - {kind: CustomAttribute, name: biz_owner, displayName: Owner, type: TEXT, entityTypes: [custom_entity-customer_api, custom_lake-table]}
            - {kind: CustomAttribute, name: security_level, displayName: Level, type: ENUM, valueEnums: [P1, P2], entityTypes: [custom_lake-column]}
            - {kind: Database, type: lake, instance: main, name: shop}
            """;
    private static final String ENTITY = "- {kind: Entity, type: customer_api, name: api_001, %s}\n";
    private static final String TABLE =
            "- {kind: Table, database: shop, name: orders, %s columns: [{name: dt, type: STRING, position: %d}, {name: id, %s}]}\n";
    private static final String PLAIN_TABLE = TABLE.formatted("", 1, "type: INT");

    private Wire wire;

    @BeforeEach
    void start(@TempDir Path folder) {
        wire = new Wire(folder);
    }

    @AfterEach
    void stop() {
        wire.close();
    }

    private List<Call> change(String before, String after) {
        wire.deploy(DEFINITIONS + before);
        List<Call> writes = wire.deploy(DEFINITIONS + after);
        assertThat(wire.project().refreshedPlan("prod")).isEmpty();
        return writes;
    }

    /** The call carries exactly what the vendor's example has. */
    private static void assertIsExample(Call call, String id, String example) {
        assertThat(call.method() + " " + call.action()).isEqualTo("POST UpdateMetaEntity");
        assertThat(call.query()).isEmpty();
        assertThat(call.body())
                .containsOnlyKeys("Id", "Comment", "Attributes", "CustomAttributes")
                .containsEntry("Id", id)
                .containsEntry("Comment", json(example).get("Comment").asText());
        assertThat(json(call.parameter("Attributes"))).isEqualTo(json(example).get("Attributes"));
        assertThat(json(call.parameter("CustomAttributes")))
                .isEqualTo(json(example).get("CustomAttributes"));
    }

    private static String pasted(String example) {
        return example.substring(1, example.length() - 1);
    }

    @Test
    void createsDefinitionsBeforeWhatUsesThem() {
        List<Call> writes = wire.deploy(DEFINITIONS);
        assertThat(writes)
                .extracting(Call::action)
                .containsExactly(
                        "CreateMetaEntityDef",
                        "CreateMetaEntityDef",
                        "CreateCustomAttribute",
                        "CreateCustomAttribute",
                        "BatchCreateMetaEntities");
        assertThat(writes.stream().map(Wire::shown)).containsExactlyInAnyOrder("""
                POST CreateMetaEntityDef
                & DisplayName=Lake
                & Extend=TABLE
                & Name=lake-table
                """, """
                POST CreateMetaEntityDef
                & AttributeDefs=[{"Name":"level","Type":"ENUM","AllowedValues":["L1","L2"],"IsOptional":false,"DisplayName":"level"},\
                {"Name":"profile","Type":"JSON","DisplayName":"profile"},{"Name":"launched","Type":"DATE","DisplayName":"launched"}]
                & DisplayName=Customer API
                & Name=customer_api
                """, """
                POST CreateCustomAttribute
                & DisplayName=Owner
                & EntityTypes=custom_entity-customer_api,custom_lake-table
                & Id=custom-attribute:biz_owner
                & Type=TEXT
                """, """
                POST CreateCustomAttribute
                & DisplayName=Level
                & EntityTypes=custom_lake-column
                & Id=custom-attribute:security_level
                & Type=ENUM
                & ValueEnums=P1,P2
                """, """
                POST BatchCreateMetaEntities
                & Entities=[{"EntityType":"custom_lake-database","Name":"shop","Attributes":{"parentMetaEntityId":"custom_lake:main"}}]
                """);
    }

    @Test
    void sendsEveryAttributeAsAString() {
        assertThat(
                        shown(
                                change(
                                        "",
                                        ENTITY.formatted(
                                                "comment: '1 + 1 & 客户', attributes: {level: L1, profile: {days: 7}, launched: 2026-01-01}, customAttributes: {biz_owner: 010}"))))
                .isEqualTo("""
                POST BatchCreateMetaEntities
                & Entities=[{"EntityType":"custom_entity-customer_api","Name":"api_001","Comment":"1 + 1 & 客户",\
                "Attributes":{"level":"L1","profile":"{\\"days\\":7}","launched":"1767225600000"},"CustomAttributes":{"biz_owner":["010"]}}]
                """);
    }

    @Test
    void createsColumnsInlineAndTheirCustomValuesAfterwards() {
        List<Call> writes = change(
                "",
                "- {kind: Table, database: shop, name: orders, columns: [{name: id, type: BIGINT, comment: Key, primaryKey: true, customAttributes: {security_level: P1}}, {name: day, type: STRING, partitionKey: true}]}");

        JsonNode attributes = json(writes.get(0).parameter("Entities")).at("/0/Attributes");
        assertThat(attributes.fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("parentMetaEntityId", "partitionKeys", "columns");
        assertThat(attributes.get("parentMetaEntityId").asText()).isEqualTo("custom_lake-database:main::shop");
        assertThat(attributes.get("partitionKeys").asText()).isEqualTo("[\"day\"]");
        assertThat(json(attributes.get("columns").asText())).isEqualTo(json("""
                [{"name":"id","type":"BIGINT","comment":"Key","position":1,"primaryKey":true},{"name":"day","type":"STRING","position":2,"partitionKey":true}]"""));
        assertThat(shown(writes.subList(1, writes.size()))).isEqualTo("""
                POST UpdateMetaEntity
                & Comment=Key
                & CustomAttributes={"security_level":["P1"]}
                & Id=custom_lake-column:main::shop::orders:id
                """);
    }

    @Test
    void theVendorsEntityExample() {
        String example = """
                {"Comment": "Updated custom entity", "Attributes": {"level": "L2", "profile": "{\\"owner\\":\\"data_team\\"}"}, "CustomAttributes": {"biz_owner": ["data_team"]}}""";
        assertThat(change(ENTITY.formatted("attributes: {level: L1}"), ENTITY.formatted(pasted(example))))
                .singleElement()
                .satisfies(call -> assertIsExample(call, "custom_entity-customer_api:api_001", example));
    }

    @Test
    void theVendorsTableExample() {
        String example = """
                {"Comment": "Updated table description", "Attributes": {"tableType": "VIEW", "partitionKeys": "[\\"dt\\"]", \
                "technicalMetadata.location": "oss://bucket/ods/order_fact", "technicalMetadata.compressed": "true", \
                "technicalMetadata.parameters": "{\\"retention\\":\\"30\\"}"}, "CustomAttributes": {"biz_owner": ["data_team"]}}""";
        assertThat(change(PLAIN_TABLE, TABLE.formatted(pasted(example) + ",", 1, "type: INT")))
                .singleElement()
                .satisfies(call -> assertIsExample(call, "custom_lake-table:main::shop::orders", example));
    }

    @Test
    void theVendorsColumnExample() {
        String example = """
                {"Comment": "Order ID", "Attributes": {"type": "BIGINT", "position": "1", "primaryKey": "true"}, "CustomAttributes": {"security_level": ["P1"]}}""";
        List<Call> writes = change(PLAIN_TABLE, TABLE.formatted("", 2, pasted(example)));

        assertThat(writes).hasSize(2);
        assertThat(shown(writes.get(0)))
                .isEqualTo(
                        "POST UpdateMetaEntity\n& Attributes={\"position\":\"2\"}\n& Id=custom_lake-column:main::shop::orders:dt\n");
        assertIsExample(writes.get(1), "custom_lake-column:main::shop::orders:id", example);
    }

    @Test
    void removesWithNullAndAnEmptyListAndSendsNothingUnchanged() {
        assertThat(shown(change(
                        ENTITY.formatted(
                                "comment: Old, attributes: {level: L1, profile: {}}, customAttributes: {biz_owner: crm}"),
                        ENTITY.formatted("attributes: {level: L1}"))))
                .isEqualTo("""
                POST UpdateMetaEntity
                ? Comment=
                & Attributes={"profile":null}
                & CustomAttributes={"biz_owner":[]}
                & Id=custom_entity-customer_api:api_001
                """);
    }

    @Test
    void appendsToDefinitions() {
        wire.deploy(DEFINITIONS);
        List<Call> writes = wire.deploy(DEFINITIONS
                .replace("[L1, L2]", "[L0, L1, L2]")
                .replace("[P1, P2]", "[P0, P1, P2]")
                .replace("- {name: profile,", "- {name: path, type: STRING}\n    - {name: profile,"));

        assertThat(writes).extracting(Call::action).containsExactly("UpdateMetaEntityDef", "UpdateCustomAttribute");
        assertThat(writes.get(0).body())
                .containsEntry("EntityType", "custom_entity-customer_api")
                .containsEntry(
                        "NewAttributeDefs", "[{\"Name\":\"path\",\"Type\":\"STRING\",\"DisplayName\":\"path\"}]");
        assertThat(json(writes.get(0).parameter("UpdateAttributeDefs"))).isEqualTo(json("""
                [{"Name":"level","DisplayName":"level","Type":"ENUM","AllowedValues":["L1","L2","L0"],"IsOptional":false,"SearchFilterEnabled":false,"DisplayEnabled":true}]"""));
        assertThat(writes.get(1).body()).containsEntry("ValueEnums", "P1,P2,P0").doesNotContainKey("Type");
    }

    @Test
    void batchesFiveCreatesAndTenDeletesOfOneType() {
        String entities = IntStream.range(0, 12)
                .mapToObj(i -> ENTITY.formatted("attributes: {level: L1}").replace("api_001", "api_" + i))
                .collect(joining());
        assertThat(change("", entities).stream()
                        .map(call -> json(call.parameter("Entities")).size()))
                .containsExactlyInAnyOrder(5, 5, 2);
        assertThat(wire.deploy(DEFINITIONS).stream()
                        .map(call -> call.body().get("Ids").split(",").length))
                .containsExactlyInAnyOrder(10, 2);
    }

    @Test
    void deletesChildrenFirstAndNeverForces() {
        String definitions = DEFINITIONS
                .lines()
                .filter(line -> line.contains("name: lake-table")
                        || line.contains("security_level")
                        || line.contains("Database"))
                .collect(joining("\n", "", "\n"));
        wire.deploy(definitions + PLAIN_TABLE);
        assertThat(shown(wire.deploy(""))).isEqualTo("""
                POST BatchDeleteMetaEntities
                & Ids=custom_lake-table:main::shop::orders
                POST BatchDeleteMetaEntities
                & Ids=custom_lake-database:main::shop
                POST DeleteCustomAttribute
                ? Id=custom-attribute:security_level
                POST DeleteMetaEntityDef
                & EntityType=custom_lake-table
                """);
    }

    @Test
    void looksForAPostgresTableInTheListOfItsDatabase() {
        wire.emulator().console().addNativeTable("postgresql-table:pg::app:other:t", List.of("id"));
        wire.emulator().reportAbsence(400, "1010210001", "No such entity.");
        assertThatThrownBy(() ->
                        wire.deploy("{kind: TableAnnotation, id: 'postgresql-table:pg::app:public:t', readme: Notes}"))
                .isInstanceOf(Failure.class);
        assertThat(wire.project().log()).contains("DataWorks has no table with this id");
        assertThat(wire.emulator().calls())
                .filteredOn(call -> call.action().equals("ListTables"))
                .extracting(call -> call.parameter("ParentMetaEntityId"))
                .containsOnly("postgresql-database:pg::app");
    }

    @Test
    void annotatesAndLinksNativeTables() {
        wire.emulator().console().addNativeTable("maxcompute-table:::proj::sales", List.of("gmv", "day"));
        assertThat(shown(change(PLAIN_TABLE, PLAIN_TABLE + """
                - {kind: TableAnnotation, id: "maxcompute-table:::proj::sales", readme: Sales, columns: [{name: gmv, description: Gross}]}
                - {kind: Lineage, name: load, srcEntity: table/lake/main/shop/orders, dstEntity: "maxcompute-table:::proj::sales", task: {type: custom-etl, attributes: {cron: daily}}}
                """))).isEqualTo("""
                POST UpdateTableBusinessMetadata
                & Id=maxcompute-table:::proj::sales
                & Readme=Sales
                POST UpdateColumnBusinessMetadata
                & Description=Gross
                & Id=maxcompute-column:::proj::sales:gmv
                POST CreateLineageRelationship
                ? DstEntity={"Id":"maxcompute-table:::proj::sales"}
                ? SrcEntity={"Id":"custom_lake-table:main::shop::orders"}
                ? Task={"Type":"custom-etl","Attributes":{"cron":"daily"},"Id":"load"}
                """);
    }

    @Test
    void readsWithTheDocumentedMethodAndPlacement() {
        wire.deploy(DEFINITIONS
                + ENTITY.formatted("attributes: {level: L1}")
                + TABLE.formatted("", 1, "type: INT, customAttributes: {security_level: P1}"));
        wire.emulator().clearCalls();
        wire.project().refreshedPlan("prod");

        assertThat(wire.emulator().calls().stream()
                        .map(call -> call.method() + " " + call.action() + " ?"
                                + new TreeSet<>(call.query().keySet()) + " &"
                                + call.body().keySet()))
                .containsOnly(
                        "POST GetMetaEntityDef ?[] &[EntityType]",
                        "POST GetCustomAttribute ?[Id] &[]",
                        "POST GetMetaEntity ?[] &[Id]",
                        "GET GetDatabase ?[Id] &[]",
                        "GET GetTable ?[Id, IncludeBusinessMetadata] &[]",
                        "GET ListColumns ?[PageNumber, PageSize, TableId] &[]",
                        "GET GetColumn ?[Id] &[]");
    }

    @Test
    void pagesThroughAWideTable() {
        String columns = IntStream.range(0, 201)
                .mapToObj(i -> "{name: c" + i + ", type: INT}")
                .collect(joining(", "));
        change("", "- {kind: Table, database: shop, name: wide, columns: [" + columns + "]}");
        assertThat(wire.emulator().calls().stream()
                        .filter(call -> call.action().equals("ListColumns"))
                        .map(call -> call.parameter("PageNumber") + "/" + call.parameter("PageSize")))
                .containsOnly("1/100", "2/100", "3/100");
    }
}
