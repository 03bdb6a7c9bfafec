package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.catalog.CrawledColumn;
import dev.metaplan.dataworks.emulator.integration.CrawlerState;
import dev.metaplan.dataworks.emulator.integration.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersistenceTest extends EmulatorFixture {
    @TempDir
    Path directory;

    private Settings persistent;
    private Path journal;

    @BeforeEach
    void persist() {
        persistent = SETTINGS.withDataDirectory(directory.resolve("data"));
        journal = directory.resolve("data/journal.jsonl");
        restart(persistent);
        createLake();
    }

    @Test
    void everyKindOfStateSurvivesRestarts() {
        call("CreateMetaEntityDef", "Name=report", "DisplayName=Report", "AttributeDefs=[{'Name':'a','Type':'INT'}]");
        createSteward("*-table");
        call("UpdateTableBusinessMetadata", "Id=" + TABLE, "Readme=订单\nnotes", "CustomAttributes={'steward':['ana']}");
        emulator.console().addDataSource(7, "shop", "mysql");
        emulator.console().addPlatformLineage(NATIVE_TABLE, TABLE);
        long job = createJob("ResourceSettings={'OfflineResourceSettings':{'RequestedCu':0.5}}");
        emulator.console().setJobStatus(job, "Failed");
        call(
                "CreateDIAlarmRule",
                "DIJobId=" + job,
                "Name=a",
                "MetricType=Delay",
                "TriggerConditions=[]",
                "NotificationSettings={}");
        emulator.console().setWorkspaceRole(8, Role.NONE);
        List<JsonNode> before = everything(job);

        restart(persistent);
        restart(persistent);

        assertThat(everything(job)).isEqualTo(before);
        assertRefused("no DataWorks role", "ListDataSources", "ProjectId=8");
    }

    @Test
    void crawlersAndWhatTheyFoundSurviveRestarts() {
        emulator.console().addDataSource(7, "dw", "hologres");
        emulator.console()
                .setCrawler(7, "dw", "holo:h1", CrawlerState.FAILED.invalid().inDev());
        emulator.console().crawlTable("holo-table:h1::sales:public:orders", CrawledColumn.of("id", "int8", "Key"));
        Supplier<List<JsonNode>> reads = () -> List.of(
                call("ListCrawlers").get("PagingInfo"),
                call("ListSchemas", "ParentMetaEntityId=holo-database:h1::sales")
                        .get("PagingInfo"),
                call("ListColumns", "TableId=holo-table:h1::sales:public:orders")
                        .get("PagingInfo"));
        List<JsonNode> before = reads.get();

        restart(persistent);
        restart(persistent);

        assertThat(reads.get()).isEqualTo(before);
    }

    @Test
    void aRestartCompactsTheJournalAndReusesNoId() throws IOException {
        long deleted = createJob();
        call("DeleteDIJob", "Id=" + deleted);
        restart(persistent);
        assertThat(Files.readString(journal)).doesNotContain("orders_sync");
        restart(persistent);
        assertThat(createJob()).isGreaterThan(deleted);
    }

    @Test
    void aKillLosesOnlyTheCallThatWasBeingWritten() throws IOException {
        call("UpdateMetaEntity", "Id=" + TABLE, "Comment=Torn");
        byte[] whileRunning = Files.readAllBytes(journal);
        emulator.close();
        Files.write(journal, Arrays.copyOf(whileRunning, whileRunning.length - 10));
        restart(persistent);
        assertThat(call("GetTable", "Id=" + TABLE).get("Table").has("Comment")).isFalse();
    }

    @Test
    void refusesADirectoryThatIsInUseOrDamaged() throws IOException {
        assertThatThrownBy(() -> Emulator.start(persistent)).hasMessageContaining("Another emulator");
        emulator.close();
        Files.writeString(journal, "garbage\n" + Files.readString(journal));
        assertThatThrownBy(() -> Emulator.start(persistent)).hasMessageContaining("is damaged");
    }

    @Test
    void aStoredRelationshipOpensAndKeepsItsAge() throws IOException {
        emulator.close();
        // Spelled out, so that a change to the stored form fails here.
        Files.writeString(journal, json("""
                {'lastTime':1767225600000,'lastId':10000000001,'rows':[{'shelf':'lineage','id':'r1','row':{'id':'r1',
                 'source':{'id':'custom-api:a','name':'a','attributes':{}},
                 'destination':{'id':'custom-api:b','name':'b','attributes':{}},
                 'task':{'id':'load','type':'custom-etl','attributes':{}},'createTime':1767225600000}}]}
                """) + "\n");
        restart(persistent);
        emulator.console().ageLineage(Duration.ofSeconds(1));
        restart(persistent);
        assertThat(call("GetLineageRelationship", "Id=r1")
                        .at("/LineageRelationship/CreateTime")
                        .asLong())
                .isEqualTo(1767225599000L);
    }

    private List<JsonNode> everything(long job) {
        return Stream.of(
                        call("ListMetaEntityDefs"),
                        call("ListCustomAttributes"),
                        call("GetTable", "Id=" + TABLE, "IncludeBusinessMetadata=true"),
                        call("ListColumns", "TableId=" + TABLE),
                        call("ListLineages", "DstEntityId=" + TABLE, "NeedAttachRelationship=true"),
                        call("ListDataSources", "ProjectId=7"),
                        call("GetDIJob", "Id=" + job),
                        call("ListDIAlarmRules", "JobId=" + job))
                .<JsonNode>map(reply -> ((ObjectNode) reply).without("RequestId"))
                .toList();
    }
}
