package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.integration.Role;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobsTest extends EmulatorFixture {

    @Test
    void aJobReadsBackInTheServicesOwnSpelling() {
        long id = createJob(
                "SourceDataSourceSettings=[{'DataSourceProperties':{'Encoding':'utf-8','ConnectionProperties':'{}'}}]",
                "DestinationDataSourceSettings=[{'DataSourceName':'holo','DataSourceProperties':{}}]",
                "TableMappings=[{'TransformationRuleNames':[]}]");
        assertThat(get(id)).isEqualTo(json("""
                {'Id':%d,'DIJobId':'%d','ProjectId':7,'JobName':'orders_sync','JobStatus':'Initialized',
                 'MigrationType':'Full','SourceDataSourceType':'Mysql','DestinationDataSourceType':'Hologres',
                 'SourceDataSourceSettings':[{'DataSourceProperties':{'Encoding':'utf-8'}}],
                 'DestinationDataSourceSettings':[{'DataSourceName':'holo'}],'ResourceSettings':{},'TableMappings':[{}]}
                """.formatted(id, id)));
        assertThat(call("GetDIJob", "Id=" + id, "WithDetails=false").findValues("TableMappings"))
                .isEmpty();
    }

    @Test
    void storesNonsenseAndDuplicateNames() {
        createJob("Description=First");
        long id = createJob("MigrationType=Sideways", "TransformationRules=[{'RuleExpression':'not json'}]");
        assertThat(get(id).get("TransformationRules")).isEqualTo(json("[{'RuleExpression':'not json'}]"));
        JsonNode list = call("ListDIJobs", "ProjectId=7", "Name=sync");
        assertThat(list.findValuesAsText("MigrationType")).containsExactly("Full", "Sideways");
        assertThat(list.findValues("Description")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ProjectId | MissingProjectId
            ProjectId=seven | integer
            MigrationType | MissingMigrationType
            TableMappings | MissingTableMappings
            TableMappings={} | JSON array
            SourceDataSourceSettings=[{},{}] | only one
            TransformationRules=[{'RuleExpression':{}}] | must be a string
            FileSpec={} | cannot be mixed
            """)
    void refusesToCreate(String change, String reason) {
        assertRefused(reason, "CreateDIJob", job(change));
    }

    @Test
    void anUpdateReplacesWhatItSendsAndKeepsTheRest() {
        long id = createJob(
                "Description=Kept",
                "JobSettings={'ChannelSettings':'1','CycleScheduleSettings':{'CycleMigrationType':'Full'}}");
        call(
                "UpdateDIJob",
                "Id=" + id,
                "MigrationType=Other",
                "JobSettings={'CycleScheduleSettings':{'CycleMigrationType':'Other'}}");
        assertThat(get(id).get("JobSettings"))
                .isEqualTo(json("{'CycleScheduleSettings':{'CycleMigrationType':'Full'}}"));
        assertThat(get(id).get("MigrationType").asText()).isEqualTo("Full");
        assertThat(get(id).get("Description").asText()).isEqualTo("Kept");

        call("UpdateDIJob", "Id=" + id, "Description=", "JobSettings={'CycleScheduleSettings':{}}");
        assertThat(get(id).get("JobSettings")).isEqualTo(json("{'CycleScheduleSettings':{}}"));
        assertThat(get(id).has("Description")).isFalse();
    }

    @Test
    void aJobMustHaveStoppedBeforeItChanges() {
        long id = createJob();
        assertRefused("is Initialized", "StopDIJob", "Id=" + id);
        call("StartDIJob", "Id=" + id);
        List.of("StartDIJob", "UpdateDIJob", "DeleteDIJob")
                .forEach(action -> assertRefused("is Running", action, "Id=" + id));
        call("StopDIJob", "Id=" + id);
        assertRefused("is Stopping", "DeleteDIJob", "Id=" + id);
        assertThat(get(id).get("JobStatus").asText()).isEqualTo("Stopping");
        assertThat(get(id).get("JobStatus").asText()).isEqualTo("Stop");
        assertThat(call("ListDIJobs", "ProjectId=7").findValuesAsText("JobStatus"))
                .containsExactly("Stopped");
        assertRefused("500130", "GetDIJob", "Id=" + id, "ProjectId=8");
        call("DeleteDIJob", "Id=" + id);
        assertThat(find("GetDIJob", "Id=" + id)).isEmpty();
    }

    @Test
    void aFileSpecJobIsListedOnlyOnRequest() {
        long id = call("CreateDIJob", "ProjectId=7", "Name=scripted", """
                FileSpec={'migrationType':'Full','sourceDataSourceType':'Hologres','destinationDataSourceType':'Hologres',
                'sourceDataSourceSettings':[{'dataSourceProperties':{'timeZone':'GMT+8'}}],'destinationDataSourceSettings':[],
                'resourceSettings':{},'tableMappings':[],'transformationRules':[{'ruleExpression':{'where':'id > 0'}}]}""")
                .get("Id")
                .asLong();
        assertThat(call("ListDIJobs", "ProjectId=7").findValuesAsText("JobName"))
                .isEmpty();
        assertThat(call("ListDIJobs", "ProjectId=7", "SpecType=ALL").findValuesAsText("JobName"))
                .containsExactly("scripted");
        assertThat(get(id).findValuesAsText("Timezone")).containsExactly("GMT+8");
        assertThat(get(id).findValuesAsText("RuleExpression")).containsExactly("{\"where\":\"id > 0\"}");
    }

    @Test
    void anAlarmUpdateWithoutEnabledSwitchesItOff() {
        long job = createJob();
        JsonNode created = call("CreateDIAlarmRule", alarm(job, "Enabled=true"));
        assertThat(created.get("DIAlarmRuleId").isTextual()).isTrue();
        call("UpdateDIAlarmRule", "Id=" + created.get("Id"), "Name=renamed");
        JsonNode rule = call("ListDIAlarmRules", "JobId=" + job).at("/PagingInfo/DIJobAlarmRules/0");
        assertThat(rule.get("Enabled")).isEqualTo(json("false"));
        assertThat(rule.get("Description").asText()).isEqualTo("Kept");
        assertThat(rule.at("/NotificationSettings/MuteInterval").asInt()).isEqualTo(5);
    }

    @Test
    void alarmsAreIdempotentByTokenAndGoWithTheirJob() {
        long job = createJob();
        JsonNode id = call("CreateDIAlarmRule", alarm(job, "ClientToken=t")).get("Id");
        assertThat(call("CreateDIAlarmRule", alarm(job, "ClientToken=t")).get("Id"))
                .isEqualTo(id);
        assertThat(call("CreateDIAlarmRule", alarm(job, "ClientToken=u")).get("Id"))
                .isNotEqualTo(id);
        assertRefused("MissingTriggerConditions", "CreateDIAlarmRule", alarm(job, "TriggerConditions"));
        assertRefused("must be one of", "CreateDIAlarmRule", alarm(job, "MetricType=Mood"));
        call("DeleteDIJob", "Id=" + job);
        assertRefused("500130", "ListDIAlarmRules", "JobId=" + job);
        assertRefused("500130", "DeleteDIAlarmRule", "Id=" + id);
    }

    @Test
    void dataSourcesAreListedNewestFirstWithAnEntryForEachEnvironment() {
        emulator.console().addDataSource(7, "shop", "oracle");
        emulator.console().addDataSource(7, "shop", "mysql");
        emulator.console().addDataSource(7, "shop_copy", "hologres", false);
        JsonNode all = call("ListDataSources", "ProjectId=7", "Name=shop");
        assertThat(all.findValuesAsText("Type")).containsExactly("hologres", "mysql");
        assertThat(all.findValuesAsText("envType")).containsExactly("Dev", "Dev", "Prod");
        assertThat(call("ListDataSources", "ProjectId=7", "EnvType=Prod").findValuesAsText("Name"))
                .containsExactly("shop");
        assertThat(call("ListDataSources", "ProjectId=8").findValuesAsText("Name"))
                .isEmpty();
    }

    @Test
    void listingDataSourcesNeedsARoleInTheWorkspace() throws Exception {
        emulator.console().setWorkspaceRole(7, Role.NONE);
        assertThat(new SignedRequest(emulator, "ListDataSources", "ProjectId=7")
                        .asGet()
                        .outcome())
                .isEqualTo("403 9990030001");
        assertThat(new SignedRequest(emulator, "ListDataSources", "ProjectId=8")
                        .asGet()
                        .outcome())
                .isEqualTo("200");
        assertThat(new SignedRequest(emulator, "ListDIJobs", "ProjectId=7")
                        .asGet()
                        .outcome())
                .isEqualTo("200");
    }

    @Test
    void aStartTimeIsInSeconds() {
        String id = "Id=" + createJob();
        assertRefused("epoch seconds", "StartDIJob", id, "RealtimeStartSettings={'StartTime':1767225600000}");
        call("StartDIJob", id, "RealtimeStartSettings={'StartTime':1767225600}");
    }

    @Test
    void theJobTypeMustNotContradictTheMigrationType() {
        String realtime = "JobType=DatabaseRealtimeMigration";
        createJob(realtime, "MigrationType=FullAndRealtimeIncremental");
        assertRefused("does not fit", "CreateDIJob", job(realtime, "MigrationType=OfflineIncremental"));
        assertRefused(
                "does not fit",
                "CreateDIJob",
                job("JobType=DatabaseOfflineMigration", "MigrationType=RealtimeIncremental"));
    }

    private JsonNode get(long id) {
        return call("GetDIJob", "Id=" + id).get("PagingInfo");
    }

    private static String[] alarm(long job, String change) {
        return new String[] {
            "DIJobId=" + job,
            "Name=late",
            "Description=Kept",
            "MetricType=Delay",
            "TriggerConditions=[{'Severity':'Warning','Duration':5,'Threshold':60}]",
            "NotificationSettings={}",
            change
        };
    }
}
