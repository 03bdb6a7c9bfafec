package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessMetadataTest extends EmulatorFixture {
    private static final String ID = "Id=" + NATIVE_TABLE;
    private static final String STEWARD = "Id=custom-attribute:steward";

    @BeforeEach
    void nativeTable() {
        emulator.console().addNativeTable(NATIVE_TABLE, List.of("id"));
        createSteward("*-table,maxcompute-column");
        call("UpdateTableBusinessMetadata", ID, "Readme=Notes", "CustomAttributes={'steward':['ana']}");
    }

    @Test
    void aCallWithOnlyTheIdClearsTheReadme() {
        call("UpdateTableBusinessMetadata", ID, "CustomAttributes={}");
        assertThat(business()).isEqualTo(json("{'Readme':'Notes','CustomAttributes':{'steward':['ana']}}"));
        call("UpdateTableBusinessMetadata", ID);
        assertThat(business()).isEqualTo(json("{'CustomAttributes':{'steward':['ana']}}"));
    }

    @Test
    void anEmptyListRemovesAValueAndTagsAreKept() {
        emulator.console().addTableTag(NATIVE_TABLE, "pii", "no");
        call("UpdateTableBusinessMetadata", ID, "CustomAttributes={'steward':[]}");
        assertThat(business())
                .isEqualTo(json("{'Readme':'Notes','CustomAttributes':{},'Tags':[{'Key':'pii','Value':'no'}]}"));
    }

    @Test
    void valuesMustFitTheirDefinition() {
        call(
                "CreateCustomAttribute",
                "Id=custom-attribute:level",
                "DisplayName=Level",
                "Type=ENUM",
                "ValueEnums=P1",
                "EntityTypes=*-column");
        assertRefused("at most one", "UpdateTableBusinessMetadata", ID, "CustomAttributes={'steward':['a','b']}");
        assertRefused("does not apply", "UpdateTableBusinessMetadata", ID, "CustomAttributes={'level':['P1']}");
        assertRefused(
                "one of [P1]",
                "UpdateColumnBusinessMetadata",
                "Id=" + NATIVE_COLUMN,
                "CustomAttributes={'level':['P2']}");
        assertRefused("only be appended", "UpdateCustomAttribute", "Id=custom-attribute:level", "ValueEnums=P2");
    }

    @Test
    void onlySomeColumnsTakeBusinessMetadataAndOnlyGetShowsIt() {
        call("UpdateColumnBusinessMetadata", "Id=" + NATIVE_COLUMN, "Description=Key");
        assertThat(call("GetColumn", "Id=" + NATIVE_COLUMN).findValuesAsText("Description"))
                .containsExactly("Key");
        assertThat(call("ListColumns", "TableId=" + NATIVE_TABLE).findValues("BusinessMetadata"))
                .isEmpty();

        createLake();
        assertRefused("Only MaxCompute", "UpdateColumnBusinessMetadata", "Id=" + COLUMN, "Description=Key");
        emulator.console().setColumnDescription(COLUMN, "By hand");
        assertThat(call("GetColumn", "Id=" + COLUMN).findValuesAsText("Description"))
                .containsExactly("By hand");
        assertRefused("not of a custom type", "UpdateMetaEntity", ID, "Comment=New");
    }

    @Test
    void crawlingAgainOnlyAddsColumns() {
        emulator.console().addNativeTable(NATIVE_TABLE, List.of("id", "day"));
        assertThat(call("ListColumns", "TableId=" + NATIVE_TABLE).findValuesAsText("Name"))
                .containsExactly("id", "day");
        assertThat(business().get("Readme").asText()).isEqualTo("Notes");
    }

    @ParameterizedTest
    @CsvSource({
        "mysql-table:rm-1::sales::t, mysql-database:rm-1::sales, mysql:rm-1",
        "holo-table:h1::sales:public:t, holo-schema:h1::sales:public, holo:h1",
        "dlf-table::cat:sales::t, dlf-database::cat:sales, dlf-catalog::cat",
        "maxcompute-table:::proj:default:t, maxcompute-schema:::proj:default, maxcompute:"
    })
    void aNativeTableComesWithItsParents(String table, String parent, String root) {
        emulator.console().addNativeTable(table, List.of());
        assertThat(call("ListTables", "ParentMetaEntityId=" + parent).findValuesAsText("Id"))
                .containsExactly(table);
        assertThat(call("ListDatabases", "ParentMetaEntityId=" + root).findValues("Id"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Id=level | does not match
            Id=custom-attribute:steward | EntityAlreadyExists
            Type | MissingType
            Type=ENUM | needs ValueEnums
            ValueEnums=a,b | takes ValueEnums
            SearchFilterEnabled=true | search filter
            EntityTypes | MissingEntityTypes
            EntityTypes=*-database | not an entity type
            EntityTypes=custom_entity-report | not defined
            """)
    void refusesToDefine(String change, String reason) {
        assertRefused(
                reason,
                "CreateCustomAttribute",
                "Id=custom-attribute:level",
                "DisplayName=Level",
                "Type=TEXT",
                "EntityTypes=*-table",
                change);
    }

    @Test
    void definitionsHaveLimitsAndDefaults() {
        assertRefused("longer than 127", "UpdateCustomAttribute", STEWARD, "DisplayName=" + "x".repeat(128));
        assertRefused("longer than 255", "UpdateCustomAttribute", STEWARD, "Comment=" + "x".repeat(256));
        JsonNode listed = call("ListCustomAttributes", "EntityTypes=*-table").at("/PagingInfo/CustomAttributes/0");
        assertThat(listed.get("DisplayEnabled")).isEqualTo(json("true"));
        assertThat(listed.get("SearchFilterEnabled")).isEqualTo(json("false"));
    }

    @Test
    void deletingADefinitionLosesItsValues() {
        call("DeleteCustomAttribute", STEWARD);
        assertThat(find("GetCustomAttribute", STEWARD)).isEmpty();
        createSteward("*-table");
        assertThat(business().get("CustomAttributes")).isEmpty();
    }

    @Test
    void narrowingADefinitionLosesTheValuesOutsideIt() {
        call("UpdateCustomAttribute", STEWARD, "EntityTypes=maxcompute-column");
        assertThat(business().get("CustomAttributes")).isEmpty();
    }

    private JsonNode business() {
        return call("GetTable", ID, "IncludeBusinessMetadata=true").at("/Table/BusinessMetadata");
    }
}
