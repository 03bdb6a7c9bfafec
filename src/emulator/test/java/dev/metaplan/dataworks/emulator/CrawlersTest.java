package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.integration.CrawlerState;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CrawlersTest extends EmulatorFixture {

    @BeforeEach
    void addShop() {
        emulator.console().addDataSource(7, "shop", "mysql");
    }

    @Test
    void theIdOfADataSourceLeadsToItsInstance() throws Exception {
        emulator.console().setCrawler(7, "shop", "mysql:rm-1", CrawlerState.SUCCEEDED);
        emulator.console().setCrawler(7, "shop", "mysql:rm-dev", CrawlerState.NEVER_RUN.inDev());
        JsonNode reply = new SignedRequest(emulator, "ListCrawlers", "DataSourceIds=1," + shopId("Prod")).reply();
        assertThat(reply.path("Success").asBoolean()).isTrue();
        assertThat(reply.findValuesAsText("MetaEntityId")).containsExactly("mysql:rm-1");
        JsonNode crawler = reply.at("/PagingInfo/Crawlers/0");
        assertThat(crawler.fieldNames())
                .toIterable()
                .contains("Id", "Name", "ScheduleConfig", "ResourceGroupId", "TaskId", "Owner", "CreateTime");
        json("{'Type':'mysql','ProjectId':7,'EnvType':'Prod','Status':'VALID','DataSourceId':" + shopId("Prod") + "}")
                .forEachEntry((field, value) -> assertThat(crawler.get(field)).isEqualTo(value));
        assertThat(instances("DataSourceIds=" + shopId("Dev"))).containsExactly("mysql:rm-dev");
        assertThat(new SignedRequest(emulator, "ListCrawlers").asGet().outcome())
                .isEqualTo("400 UnsupportedHTTPMethod");
    }

    @Test
    void aCrawlerKeepsItsIdThroughEveryState() {
        List<JsonNode> seen = List.of(
                        CrawlerState.NEVER_RUN,
                        CrawlerState.WAITING,
                        CrawlerState.RUNNING,
                        CrawlerState.FAILED,
                        CrawlerState.STOPPED,
                        CrawlerState.SUCCEEDED.invalid())
                .stream()
                .map(state -> {
                    emulator.console().setCrawler(7, "shop", "mysql:rm-1", state);
                    return call("ListCrawlers").at("/PagingInfo/Crawlers/0");
                })
                .toList();
        assertThat(seen)
                .extracting(crawler -> crawler.get("Status").asText() + " "
                        + crawler.get("LastRunStatus").asText())
                .containsExactly(
                        "VALID ", "VALID WAITING", "VALID RUNNING", "VALID ERROR", "VALID SHUTDOWN", "INVALID SUCCESS");
        assertThat(seen.stream().map(crawler -> crawler.get("Id").asLong()).distinct())
                .hasSize(1);
    }

    @Test
    void replacingTheDataSourceInvalidatesItsCrawler() {
        emulator.console().setCrawler(7, "shop", "mysql:rm-1", CrawlerState.SUCCEEDED);
        addShop();
        assertThat(call("ListCrawlers").findValuesAsText("Status")).containsExactly("INVALID");
        assertThat(instances("DataSourceIds=" + shopId("Prod"))).isEmpty();
    }

    @Test
    void filtersNarrowTheList() {
        emulator.console().addDataSource(8, "warehouse", "hologres");
        emulator.console().setCrawler(7, "shop", "mysql:rm-1", CrawlerState.SUCCEEDED);
        emulator.console().setCrawler(8, "warehouse", "holo:h1", CrawlerState.SUCCEEDED.inDev());
        String owner = call("ListCrawlers").findValuesAsText("Owner").get(0);
        assertThat(instances("Owner=" + owner)).containsExactly("holo:h1", "mysql:rm-1");
        assertThat(instances("Owner=5")).isEmpty();
        assertThat(instances("ProjectId=7")).containsExactly("mysql:rm-1");
        assertThat(instances("Type=holo")).containsExactly("holo:h1");
        assertThat(instances("EnvType=Prod")).containsExactly("mysql:rm-1");
        assertThat(instances("Name=HOUSE")).containsExactly("holo:h1");
    }

    @Test
    void aPageHoldsTwentyByDefault() {
        for (int i = 0; i < 21; i++) {
            emulator.console().addDataSource(7, "s" + i, "mysql");
            emulator.console().setCrawler(7, "s" + i, "mysql:rm-" + i, CrawlerState.SUCCEEDED);
        }
        assertThat(instances()).hasSize(20);
        assertThat(instances("PageNumber=2")).containsExactly("mysql:rm-0");
        assertThat(instances("PageSize=100")).hasSize(21);
    }

    @Test
    void malformedParametersAreRefused() {
        assertThat(instances("DataSourceIds=1,2,3,4,5,6,7,8,9,10")).isEmpty();
        assertRefused("at most 10", "ListCrawlers", "DataSourceIds=1,2,3,4,5,6,7,8,9,10,11");
        assertRefused("joined by commas", "ListCrawlers", "DataSourceIds=[1,2]");
        assertRefused("EnvType", "ListCrawlers", "EnvType=PROD");
        assertRefused("ProjectId", "ListCrawlers", "ProjectId=shop");
        assertRefused("PageSize", "ListCrawlers", "PageSize=101");
    }

    @Test
    void aCrawlerNeedsADataSourceAndAnInstance() {
        emulator.console().addDataSource(7, "draft", "mysql", false);
        assertThatThrownBy(() -> emulator.console().setCrawler(7, "draft", "mysql:rm-1", CrawlerState.SUCCEEDED))
                .hasMessageContaining("draft in Prod does not exist");
        for (String id : List.of("rm-1", "mysql:", "dlf:x", "mysql-database:rm-1::sales")) {
            assertThatThrownBy(() -> emulator.console().setCrawler(7, "shop", id, CrawlerState.SUCCEEDED))
                    .hasMessageContaining("<type>:<instance>");
        }
    }

    private long shopId(String environment) {
        return call("ListDataSources", "ProjectId=7", "Name=shop", "EnvType=" + environment)
                .at("/PagingInfo/DataSources/0/DataSource/0/Id")
                .asLong();
    }

    private List<String> instances(String... pairs) {
        return call("ListCrawlers", pairs).findValuesAsText("MetaEntityId");
    }
}
