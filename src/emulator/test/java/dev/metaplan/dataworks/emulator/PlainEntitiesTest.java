package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainEntitiesTest extends EmulatorFixture {
    private static final String TYPE = "custom_entity-report";
    private static final String DAILY = "Id=custom_entity-report:daily";

    @BeforeEach
    void defineReport() {
        call("CreateMetaEntityDef", "Name=report", "DisplayName=Report", """
                AttributeDefs=[{'Name':'tier','Type':'ENUM','AllowedValues':['gold','silver'],'IsOptional':false},
                {'Name':'rows','Type':'INT'},{'Name':'share','Type':'FLOAT'},{'Name':'live','Type':'BOOLEAN'},
                {'Name':'since','Type':'DATE'},{'Name':'regions','Type':'ARRAY'},{'Name':'config','Type':'JSON'}]""");
        create(TYPE, "daily", "tier=gold", "rows=100");
    }

    @Test
    void anUpdateIsAPatchThatReadsBackNormalized() {
        call("UpdateMetaEntity", DAILY, "Attributes={'rows':null,'share':'0.50','regions':'[ 1, 2 ]'}");
        assertThat(call("GetMetaEntity", DAILY).at("/MetaEntity/Attributes"))
                .isEqualTo(json("{'tier':'gold','share':'0.5','regions':'[1,2]'}"));
    }

    @Test
    void aCommentIsKeptUnlessSentEmpty() {
        call("UpdateMetaEntity", DAILY, "Comment=Sales");
        call("UpdateMetaEntity", DAILY);
        assertThat(call("GetMetaEntity", DAILY).findValuesAsText("Comment")).containsExactly("Sales");
        call("UpdateMetaEntity", DAILY, "Comment=");
        assertThat(call("GetMetaEntity", DAILY).findValuesAsText("Comment")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Attributes={'tier':null} | is required
            Attributes={'tier':''} | is required
            Attributes={'tier':'tin'} | ENUM
            Attributes={'rows':'1.5'} | INT
            Attributes={'rows':1} | must be a string
            Attributes={'share':'half'} | FLOAT
            Attributes={'live':'True'} | BOOLEAN
            Attributes={'since':'2026-01-01'} | DATE
            Attributes={'regions':'eu'} | ARRAY
            Attributes={'config':'{'} | JSON
            Attributes={'other':'x'} | no attribute
            CustomAttributes={'steward':['ana']} | not defined
            """)
    void aRefusedUpdateChangesNothing(String change, String reason) {
        JsonNode before = call("GetMetaEntity", DAILY).get("MetaEntity");
        assertRefused(reason, "UpdateMetaEntity", DAILY, "Comment=New", change);
        assertThat(call("GetMetaEntity", DAILY).get("MetaEntity")).isEqualTo(before);
    }

    @Test
    void aBatchSucceedsWhileItsItemsFail() {
        JsonNode reply = call("BatchCreateMetaEntities", batch("daily", "weekly", "1st"));
        assertThat(reply.get("Success").asBoolean()).isTrue();
        assertThat(reply.get("Results"))
                .extracting(result -> result.get("Name").asText() + " " + result.get("Success"))
                .containsExactly("1st false", "weekly true", "daily false");
        assertThat(create(TYPE, "bare").get("ErrorMessage").asText()).contains("tier is required");
        assertThat(call("BatchDeleteMetaEntities", "Ids=" + TYPE + ":weekly," + TYPE + ":absent")
                        .get("Results")
                        .findValuesAsText("Success"))
                .containsExactly("false", "true");
    }

    @Test
    void batchesAreSmallAndOfOneType() {
        assertRefused("at most 5", "BatchCreateMetaEntities", batch("a", "b", "c", "d", "e", "f"));
        assertRefused("MissingEntities", "BatchCreateMetaEntities", "Entities=[]");
        assertRefused(
                "one entity type", "BatchCreateMetaEntities", batch("a", "b").replaceFirst("report", "other"));
        assertRefused(
                "at most 10",
                "BatchDeleteMetaEntities",
                "Ids=" + String.join(",", Collections.nCopies(11, TYPE + ":a")));
        assertRefused("one entity type", "BatchDeleteMetaEntities", "Ids=" + TYPE + ":a," + TABLE);
    }

    @Test
    void pagesByTokenAndLeavesAttributesOut() {
        call("BatchCreateMetaEntities", batch("b", "a"));
        JsonNode first =
                call("ListMetaEntities", "EntityType=" + TYPE, "MaxResults=2").get("PagingInfo");
        JsonNode last = call(
                "ListMetaEntities",
                "EntityType=" + TYPE,
                "MaxResults=2",
                "NextToken=" + first.get("NextToken").asText());
        assertThat(first.findValuesAsText("Name")).containsExactly("daily", "b");
        assertThat(first.findValues("Attributes")).isEmpty();
        assertThat(last.findValuesAsText("Name")).containsExactly("a");
        assertThat(last.findValues("NextToken")).isEmpty();
        assertRefused("NextToken", "ListMetaEntities", "EntityType=" + TYPE, "NextToken=2");
        assertRefused("from 1 to 100", "ListMetaEntities", "EntityType=" + TYPE, "MaxResults=101");
    }

    @Test
    void filtersOnAttributes() {
        create(TYPE, "weekly", "tier=silver", "regions=['eu','us']");
        call(
                "CreateCustomAttribute",
                "Id=custom-attribute:level",
                "DisplayName=Level",
                "Type=ENUM",
                "ValueEnums=P1",
                "EntityTypes=" + TYPE);
        call("UpdateMetaEntity", DAILY, "Comment=Sales by day", "CustomAttributes={'level':['P1']}");
        assertThat(
                        listed(
                                "AttributeFilters=[{'Key':'tier','Values':['gold','silver']},{'Key':'regions','Values':['us']}]"))
                .containsExactly("weekly");
        assertThat(listed("CustomAttributeFilters=[{'Key':'level','Values':['P1']}]"))
                .containsExactly("daily");
        assertThat(listed("Comment=sales")).containsExactly("daily");
        assertThat(listed("Name=EEK")).containsExactly("weekly");
    }

    private List<String> listed(String filter) {
        return call("ListMetaEntities", "EntityType=" + TYPE, filter).findValuesAsText("Name");
    }

    private static String batch(String... names) {
        return Stream.of(names)
                .map(name -> "{'EntityType':'" + TYPE + "','Name':'" + name + "','Attributes':{'tier':'gold'}}")
                .collect(Collectors.joining(",", "Entities=[", "]"));
    }
}
