package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionsTest extends EmulatorFixture {
    private static final String REPORT = "EntityType=custom_entity-report";

    private void defineReport() {
        call(
                "CreateMetaEntityDef",
                "Name=report",
                "DisplayName=Report",
                "Description=Old",
                "AttributeDefs=[{'Name':'tier','DisplayName':'Tier','Type':'ENUM','AllowedValues':['gold']}]");
    }

    @Test
    void fillsDefaults() {
        defineReport();
        JsonNode definition = call("GetMetaEntityDef", REPORT).get("MetaEntityDef");
        assertThat(definition.get("Extend").asText()).isEqualTo("NONE");
        assertThat(definition.at("/AttributeDefs/0")).isEqualTo(json("""
                {'Name':'tier','DisplayName':'Tier','Type':'ENUM','AllowedValues':['gold'],
                 'IsOptional':true,'SearchFilterEnabled':false,'DisplayEnabled':true}"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Name=Report | does not match
            Name=lake-table | does not match
            Name=report | EntityAlreadyExists
            Extend=TABLE | does not match
            Extend=VIEW | must be one of
            DisplayName | MissingDisplayName
            DisplayName=123456789012345678901234567890123 | longer than 32
            AttributeDefs=nonsense | must be a JSON array
            AttributeDefs=[{'Name':'_a','Type':'INT'}] | does not match
            AttributeDefs=[{'Name':'a','Type':'LONG'}] | must be one of
            AttributeDefs=[{'Name':'a','Type':'ENUM'}] | needs AllowedValues
            AttributeDefs=[{'Name':'a','Type':'JSON','SearchFilterEnabled':true}] | search filter
            AttributeDefs=[{'Name':'a','Type':'INT'},{'Name':'a','Type':'INT'}] | twice
            """)
    void refusesToCreate(String change, String reason) {
        defineReport();
        assertRefused(reason, "CreateMetaEntityDef", "Name=other", "DisplayName=Other", change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NewAttributeDefs=[{'Name':'a','Type':'INT','IsOptional':false}] | must be optional
            NewAttributeDefs=[{'Name':'tier','Type':'INT'}] | twice
            UpdateAttributeDefs=[{'Name':'tier','Type':'STRING'}] | cannot be changed
            UpdateAttributeDefs=[{'Name':'tier','DisplayEnabled':false}] | cannot be changed
            UpdateAttributeDefs=[{'Name':'tier','AllowedValues':['silver']}] | only be appended
            UpdateAttributeDefs=[{'Name':'other'}] | no attribute
            EntityType=custom_entity-other | EntityNotExist
            EntityType=report | does not match
            """)
    void refusesToUpdate(String change, String reason) {
        defineReport();
        assertRefused(reason, "UpdateMetaEntityDef", REPORT, change);
    }

    @Test
    void appendsAttributesAndEnumValues() {
        defineReport();
        call(
                "UpdateMetaEntityDef",
                REPORT,
                "Description=",
                "NewAttributeDefs=[{'Name':'size','Type':'INT'}]",
                "UpdateAttributeDefs=[{'Name':'tier','Type':'ENUM','IsOptional':true,'AllowedValues':['silver','gold']}]");
        JsonNode definition = call("GetMetaEntityDef", REPORT).get("MetaEntityDef");
        assertThat(definition.has("Description")).isFalse();
        assertThat(definition.get("AttributeDefs").findValuesAsText("Name")).containsExactly("tier", "size");
        assertThat(definition.at("/AttributeDefs/0/AllowedValues")).isEqualTo(json("['gold','silver']"));
    }

    @Test
    void anExtendedDefinitionBringsThreeTypesAndNoAttributes() {
        createLake();
        defineReport();
        assertThat(call("ListMetaEntityDefs", "Extend=TABLE").findValuesAsText("EntityType"))
                .containsExactly("custom_lake-database", "custom_lake-table", "custom_lake-column");
        assertRefused("derived", "DeleteMetaEntityDef", "EntityType=custom_lake-column");
        assertRefused(
                "must not be sent",
                "CreateMetaEntityDef",
                "Name=a-table",
                "DisplayName=A",
                "Extend=TABLE",
                "AttributeDefs=[]");
        assertRefused("collides", "CreateMetaEntityDef", "Name=entity-table", "DisplayName=A", "Extend=TABLE");
    }

    @Test
    void onlyForceDeletesADefinitionThatHasEntities() {
        createLake();
        assertRefused("still has entities", "DeleteMetaEntityDef", "EntityType=custom_lake-table");
        call("DeleteMetaEntityDef", "EntityType=custom_lake-table", "Force=true");
        assertThat(find("GetColumn", "Id=" + COLUMN)).isEmpty();
        assertThat(find("GetMetaEntityDef", "EntityType=custom_lake-table")).isEmpty();
    }
}
