package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest extends EmulatorFixture {

    @BeforeEach
    void twoTables() {
        createLake();
        emulator.console().addNativeTable(NATIVE_TABLE, List.of());
        link(NATIVE_TABLE, TABLE, "load");
    }

    @Test
    void aPairHasOneRelationshipForEachTask() {
        String platform = emulator.console().addPlatformLineage(NATIVE_TABLE, TABLE);
        assertThat(call("ListLineageRelationships", "SrcEntityId=" + NATIVE_TABLE, "DstEntityId=" + TABLE)
                        .findValuesAsText("Type"))
                .containsExactly("custom-etl", "dataworks-sql");
        assertThat(call("GetLineageRelationship", "Id=" + platform).has("Success"))
                .isFalse();

        JsonNode upstream = call("ListLineages", "DstEntityId=" + TABLE, "NeedAttachRelationship=true")
                .at("/PagingInfo/Lineages");
        assertThat(upstream).hasSize(1);
        assertThat(upstream.at("/0/Relationships")).hasSize(2);
        assertThat(call("ListLineages", "SrcEntityId=" + NATIVE_TABLE).findValues("Relationships"))
                .isEmpty();

        call("DeleteLineageRelationship", "Id=" + platform);
        assertRefused("EntityNotExist", "DeleteLineageRelationship", "Id=" + platform);
    }

    @Test
    void anUnregisteredEndNeedsOnlyAName() {
        call("CreateLineageRelationship", relationship("SrcEntity={'Id':'custom-api:orders','Name':'orders_api'}"));
        assertThat(call("ListLineages", "SrcEntityId=custom-api:orders").findValuesAsText("Name"))
                .containsExactly("orders_api", "orders");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Task={'Id':'load','Type':'custom-etl'} | EntityAlreadyExists
            Task | MissingTask
            Task={'Id':'a-b','Type':'custom-etl'} | does not match
            Task={'Id':'a','Type':'etl'} | does not match
            Task={'Id':'a','Type':'custom-etl','Attributes':{'a b':''}} | does not match
            SrcEntity={'Id':'mysql-table:rm-1::a::b'} | EntityNotExist
            SrcEntity={'Id':'custom_lake-database:prod::sales'} | database cannot
            SrcEntity={'Id':'custom-api:orders'} | MissingName
            """)
    void refusesToCreate(String change, String reason) {
        assertRefused(reason, "CreateLineageRelationship", relationship(change));
    }

    @Test
    void limitsTaskAttributes() {
        String task = "Task={'Id':'a','Type':'custom-etl','Attributes':{";
        String many = IntStream.range(0, 21).mapToObj(i -> "'k" + i + "':'v'").collect(Collectors.joining(","));
        assertRefused("at most 20", "CreateLineageRelationship", relationship(task + many + "}}"));
        assertRefused(
                "longer than 128", "CreateLineageRelationship", relationship(task + "'k':'" + "x".repeat(129) + "'}}"));
    }

    @Test
    void onlyListLineagesHidesOldRelationships() {
        String old = emulator.console().addPlatformLineage(NATIVE_TABLE, TABLE);
        emulator.console().ageLineage(Duration.ofDays(6));
        assertThat(upstreamTaskTypes("RecentDays")).hasSize(2);

        emulator.console().ageLineage(Duration.ofDays(2));
        assertThat(call("ListLineages", "SrcEntityId=" + NATIVE_TABLE).at("/PagingInfo/TotalCount"))
                .isEqualTo(json("0"));
        assertThat(find("GetLineageRelationship", "Id=" + old)).isPresent();
        assertThat(call("ListLineageRelationships", "SrcEntityId=" + NATIVE_TABLE, "DstEntityId=" + TABLE)
                        .at("/PagingInfo/LineageRelationships"))
                .hasSize(2);

        link(NATIVE_TABLE, TABLE, "fresh");
        assertThat(upstreamTaskTypes("RecentDays")).containsExactly("custom-etl");
        assertThat(upstreamTaskTypes("RecentDays=30")).hasSize(3);
    }

    @Test
    void recentDaysCountsTodayAsTheFirst() {
        emulator.console().ageLineage(Duration.ofDays(29));
        assertThat(upstreamTaskTypes("RecentDays=30")).hasSize(1);
        assertThat(upstreamTaskTypes("RecentDays=29")).isEmpty();
        assertThat(upstreamTaskTypes("RecentDays=1")).isEmpty();
        assertRefused("from 1 to 30", "ListLineages", "DstEntityId=" + TABLE, "RecentDays=0");
        assertRefused("from 1 to 30", "ListLineages", "DstEntityId=" + TABLE, "RecentDays=31");
    }

    private List<String> upstreamTaskTypes(String recentDays) {
        return call("ListLineages", "DstEntityId=" + TABLE, "NeedAttachRelationship=true", recentDays)
                .findValuesAsText("Type");
    }

    private static String[] relationship(String change) {
        return new String[] {
            "SrcEntity={'Id':'" + NATIVE_TABLE + "'}",
            "DstEntity={'Id':'" + TABLE + "'}",
            "Task={'Id':'other','Type':'custom-etl'}",
            change
        };
    }
}
