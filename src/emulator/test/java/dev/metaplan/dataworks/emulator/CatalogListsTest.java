package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogListsTest extends EmulatorFixture {

    @Test
    void customAttributesAreListedByGetOrPostAndSortByNameOrType() throws Exception {
        createSteward("*-table");
        call(
                "CreateCustomAttribute",
                "Id=custom-attribute:wiki",
                "DisplayName=Wiki",
                "Type=HYPERLINK",
                "EntityTypes=*-table");
        call(
                "CreateCustomAttribute",
                "Id=custom-attribute:area",
                "DisplayName=Area",
                "Type=TEXT",
                "EntityTypes=*-table");
        assertThat(new SignedRequest(emulator, "ListCustomAttributes", "SortBy=Name")
                        .asGet()
                        .reply()
                        .findValuesAsText("DisplayName"))
                .containsExactly("Area", "Steward", "Wiki");
        assertThat(new SignedRequest(emulator, "ListCustomAttributes", "SortBy=Type")
                        .reply()
                        .findValuesAsText("Type"))
                .containsExactly("HYPERLINK", "TEXT", "TEXT");
    }

    @Test
    void aDatabaseListsTheTablesOfAllItsSchemas() {
        List.of("sales:public:a", "sales:audit:b", "other:public:c")
                .forEach(path -> emulator.console().addNativeTable("holo-table:h1::" + path, List.of("id")));
        assertThat(call("ListTables", "ParentMetaEntityId=holo-database:h1::sales")
                        .findValuesAsText("Name"))
                .containsExactly("a", "b");
        assertThat(call("ListTables", "ParentMetaEntityId=holo-schema:h1::sales:audit")
                        .findValuesAsText("Name"))
                .containsExactly("b");
    }

    @Test
    void statisticsAreStringsAndOnlyThoseWithAValueAppear() {
        createLake();
        assertThat(call("GetTable", "Id=" + TABLE).findValues("StatisticsInfos"))
                .isEmpty();
        emulator.console().setTableStatistic(TABLE, "prodRunCount30d", 12);
        call("UpdateMetaEntity", "Id=" + TABLE, "Attributes={'tableType':'VIEW'}");
        assertThat(call("ListTables", "ParentMetaEntityId=" + DATABASE).findValues("StatisticsInfos"))
                .containsExactly(json("{'prodRunCount30d':'12'}"));
        assertThatThrownBy(() -> emulator.console().setTableStatistic(TABLE, "mood", 1))
                .hasMessageContaining("must be one of");
    }
}
