package dev.metaplan.dataworks.deploy.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.metaplan.dataworks.emulator.Console;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Someone in the console, who changes the objects of {@link Specs} and looks at them with none of the engine's code. */
record Colleague(Console console, String number, long workspace) {
    /** What is there before the first deploy. */
    void provideSurroundings() {
        console.addDataSource(workspace, "shop_mysql", "mysql");
        console.addDataSource(workspace, "dw_holo", "hologres");
        console.addNativeTable(nativeTable(), List.of("id", "total"));
    }

    /** Runs an action. The parameters are names and values by turns. */
    JsonNode call(String action, String... parameters) {
        return console.call(action, pairs(parameters));
    }

    private JsonNode find(String action, String key, String... parameters) {
        return console.find(action, pairs(parameters))
                .map(reply -> reply.path(key))
                .orElse(MissingNode.getInstance());
    }

    private Map<String, String> pairs(String... parameters) {
        Map<String, String> named = new HashMap<>();
        for (int i = 0; i < parameters.length; i += 2) {
            named.put(parameters[i], parameters[i + 1].replace("§", number).replace('\'', '"'));
        }
        return named;
    }

    private List<JsonNode> list(String action, String key, String... parameters) {
        return find(
                        action,
                        "PagingInfo",
                        Stream.concat(Stream.of(parameters), Stream.of("PageSize", "100"))
                                .toArray(String[]::new))
                .path(key)
                .valueStream()
                .toList();
    }

    String tableId(String name) {
        return "custom_lake" + number + "-table:main::shop::" + name;
    }

    String columnId(String table, String column) {
        return "custom_lake" + number + "-column:main::shop::" + table + ":" + column;
    }

    String entityId(String name) {
        return "custom_entity-api" + number + ":" + name;
    }

    String nativeTable() {
        return "maxcompute-table:::dw" + number + "::sales";
    }

    JsonNode table(String name) {
        return tableById(tableId(name));
    }

    JsonNode tableById(String id) {
        return find("GetTable", "Table", "Id", id, "IncludeBusinessMetadata", "true");
    }

    String readme(String table) {
        return table(table).at("/BusinessMetadata/Readme").asText();
    }

    JsonNode column(String id) {
        return find("GetColumn", "Column", "Id", id);
    }

    JsonNode entity(String name) {
        return find("GetMetaEntity", "MetaEntity", "Id", entityId(name));
    }

    List<String> tables() {
        return texts(list("ListTables", "Tables", "ParentMetaEntityId", "custom_lake§-database:main::shop"), "Name");
    }

    List<String> columns(String table) {
        return texts(list("ListColumns", "Columns", "TableId", tableId(table)), "Name");
    }

    List<String> entities() {
        return texts(
                list("ListMetaEntities", "MetaEntities", "EntityType", "custom_entity-api§", "MaxResults", "100"),
                "Name");
    }

    private static List<String> texts(List<JsonNode> items, String key) {
        return items.stream().map(item -> item.path(key).asText()).toList();
    }

    /** The value of a custom attribute on a table or column. */
    String value(JsonNode object, String attribute) {
        return object.at("/BusinessMetadata/CustomAttributes/" + attribute + number + "/0")
                .asText();
    }

    /** Defines {@code note}, a custom attribute that no file knows. */
    void defineNote() {
        call(
                "CreateCustomAttribute",
                "Id",
                "custom-attribute:note§",
                "DisplayName",
                "Note",
                "Type",
                "TEXT",
                "EntityTypes",
                "*-table,*-column");
    }

    void setNote(String id, String text) {
        call("UpdateMetaEntity", "Id", id, "CustomAttributes", "{'note§':['" + text + "']}");
    }

    void setReadme(String table, String text) {
        call("UpdateTableBusinessMetadata", "Id", tableId(table), "Readme", text);
    }

    void setComment(String id, String text) {
        call("UpdateMetaEntity", "Id", id, "Comment", text);
    }

    void setTeam(String entity, String team) {
        call("UpdateMetaEntity", "Id", entityId(entity), "Attributes", "{'team':'" + team + "'}");
    }

    void link(String source, String destination, String task) {
        call(
                "CreateLineageRelationship",
                "SrcEntity",
                "{'Id':'" + source + "'}",
                "DstEntity",
                "{'Id':'" + destination + "'}",
                "Task",
                "{'Id':'" + task + "','Type':'custom-console'}");
    }

    /** The tasks of the relationships between two ends. */
    List<String> links(String source, String destination) {
        return list(
                        "ListLineageRelationships",
                        "LineageRelationships",
                        "SrcEntityId",
                        source,
                        "DstEntityId",
                        destination)
                .stream()
                .map(found -> found.at("/Task/Id").asText())
                .toList();
    }

    private List<JsonNode> listedJobs() {
        return list("ListDIJobs", "DIJobs", "ProjectId", Long.toString(workspace), "SpecType", "ALL");
    }

    List<String> jobs() {
        return texts(listedJobs(), "JobName");
    }

    String jobId(String name) {
        List<String> ids = texts(
                listedJobs().stream()
                        .filter(job -> job.path("JobName").asText().equals(name))
                        .toList(),
                "Id");
        assertThat(ids).as("the jobs called %s", name).hasSize(1);
        return ids.get(0);
    }

    JsonNode job(String name) {
        return find("GetDIJob", "PagingInfo", "Id", jobId(name));
    }

    String status(String job) {
        return job(job).path("JobStatus").asText();
    }

    void setStatus(String job, String status) {
        console.setJobStatus(Long.parseLong(jobId(job)), status);
    }

    /** Makes a job with the source, destination and mapping of {@link Specs#job}. */
    void createJob(String name) {
        call(
                "CreateDIJob",
                "ProjectId",
                Long.toString(workspace),
                "Name",
                name,
                "MigrationType",
                Specs.REALTIME,
                "SourceDataSourceType",
                "MySQL",
                "DestinationDataSourceType",
                "Hologres",
                "SourceDataSourceSettings",
                "[{'DataSourceName':'shop_mysql'}]",
                "DestinationDataSourceSettings",
                "[{'DataSourceName':'dw_holo'}]",
                "ResourceSettings",
                "{'RealtimeResourceSettings':{'ResourceGroupIdentifier':'S_res_group_1_1','RequestedCu':2}}",
                "TableMappings",
                "[{'SourceObjectSelectionRules':[{'ObjectType':'Table','Action':'Include','ExpressionType':'Exact','Expression':'orders'}]}]");
    }

    /** Leaves the job in the state that it was in. */
    void setConcurrency(String job, String value) {
        String status = status(job);
        setStatus(job, "Stopped");
        call(
                "UpdateDIJob",
                "Id",
                jobId(job),
                "JobSettings",
                "{'RuntimeSettings':[{'Name':'runtime.realtime.concurrent','Value':'" + value + "'}]}");
        setStatus(job, status);
    }

    String concurrency(String job) {
        return job(job).at("/JobSettings/RuntimeSettings/0/Value").asText();
    }

    void addAlarm(String job, String name) {
        addAlarm(job, name, "AliyunUid", "42");
    }

    void addAlarm(String job, String name, String receiverType, String receiver) {
        call(
                "CreateDIAlarmRule",
                "DIJobId",
                jobId(job),
                "Name",
                name,
                "MetricType",
                "Heartbeat",
                "Enabled",
                "true",
                "TriggerConditions",
                "[{'Severity':'Warning','Duration':5}]",
                "NotificationSettings",
                "{'NotificationChannels':[{'Severity':'Warning','Channels':['Mail']}],"
                        + "'NotificationReceivers':[{'ReceiverType':'" + receiverType + "','ReceiverValues':['"
                        + receiver + "']}]}");
    }

    private List<JsonNode> alarmRules(String job) {
        return list("ListDIAlarmRules", "DIJobAlarmRules", "JobId", jobId(job));
    }

    List<String> alarms(String job) {
        return texts(alarmRules(job), "Name");
    }

    JsonNode alarm(String job, String name) {
        return alarmRules(job).stream()
                .filter(rule -> rule.path("Name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
