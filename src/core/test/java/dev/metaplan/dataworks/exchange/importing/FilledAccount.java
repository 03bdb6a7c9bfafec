package dev.metaplan.dataworks.exchange.importing;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.Console;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.List;

/** An account that people have filled by hand, through the emulator's console. */
record FilledAccount(Console console) {
    static final String ORDERS = "custom_lake-table:main::shop::orders";
    static final String SALES = "maxcompute-table:::dw::sales";
    static final String TOKEN = "ding-token-4711";
    static final String JOB = """
            {"ProjectId": 10001, "Name": "sync", "MigrationType": "RealtimeIncremental",
             "SourceDataSourceType": "MySQL", "DestinationDataSourceType": "Hologres",
             "SourceDataSourceSettings": [{"DataSourceName": "shop_mysql"}],
             "DestinationDataSourceSettings": [{"DataSourceName": "dw_holo"}],
             "ResourceSettings": {"RealtimeResourceSettings": {"ResourceGroupIdentifier": "Serverless_res_group_1_2", "RequestedCu": 2}},
             "TransformationRules": [{"RuleName": "prefix", "RuleActionType": "Rename", "RuleTargetType": "Table",
                                      "RuleExpression": "{\\"expression\\":\\"ods_${srcTableName}\\"}"}],
             "TableMappings": [{
               "SourceObjectSelectionRules": [
                 {"ObjectType": "Database", "Action": "Include", "ExpressionType": "Exact", "Expression": "shop"},
                 {"ObjectType": "Table", "Action": "Include", "ExpressionType": "Exact", "Expression": "orders"}],
               "TransformationRules": [{"RuleName": "prefix", "RuleActionType": "Rename", "RuleTargetType": "Table"}]}]}""";

    static Mapping json(String text) {
        return Json.parse(text).orElseThrow().asMapping();
    }

    JsonNode call(String action, String parameters) {
        return call(action, json(parameters));
    }

    JsonNode call(String action, Mapping parameters) {
        JsonNode reply = console.call(
                action,
                parameters.entries().stream().collect(toMap(Mapping.Entry::key, entry -> Json.asText(entry.value()))));
        reply.path("Results")
                .forEach(result -> assertThat(result.path("Success").asBoolean())
                        .as("%s", result)
                        .isTrue());
        return reply;
    }

    void create(String type, String name, String comment, Mapping attributes) {
        Mapping item = Mapping.empty()
                .with("EntityType", type)
                .with("Name", name)
                .with("Comment", comment)
                .with("Attributes", attributes.mapValues(entry -> Scalar.of(Json.asText(entry.value()))));
        call("BatchCreateMetaEntities", Mapping.empty().with("Entities", Sequence.of(List.of(item))));
    }

    void report(String name, String comment) {
        create("custom_entity-report", name, comment, Mapping.empty().with("note", comment));
    }

    void table(String database, String name, String attributes) {
        create(
                "custom_lake-table",
                name,
                "",
                json(attributes)
                        .with("parentMetaEntityId", "custom_lake-database:" + database)
                        .with("columns", """
                [{"name": "id", "type": "BIGINT", "position": 1, "primaryKey": true}, {"name": "dt", "type": "STRING", "position": 2, "partitionKey": true}]"""));
    }

    void database(String instance, String name) {
        create("custom_lake-database", name, "", Mapping.empty().with("parentMetaEntityId", "custom_lake:" + instance));
    }

    void lineage(String source, String destination, String task) {
        call("CreateLineageRelationship", """
                {"SrcEntity": {"Id": "%s", "Name": "source"}, "DstEntity": {"Id": "%s"}, "Task": {"Id": "%s", "Type": "custom-airflow"}}""".formatted(source, destination, task));
    }

    void fill() {
        call("CreateMetaEntityDef", """
                {"Name": "report", "DisplayName": "报表", "AttributeDefs": [{"Name": "note", "DisplayName": "note", "Type": "TEXT"},
                 {"Name": "since", "DisplayName": "Since", "Type": "DATE"}, {"Name": "tags", "DisplayName": "tags", "Type": "ARRAY"}]}""");
        call("CreateMetaEntityDef", """
                {"Name": "lake-table", "DisplayName": "Lake", "Extend": "TABLE"}""");
        call("CreateCustomAttribute", """
                {"Id": "custom-attribute:owner", "DisplayName": "Owner", "Type": "TEXT", "EntityTypes": "custom_lake-table,custom_lake-column,maxcompute-table"}""");
        create("custom_entity-report", "daily", "Sales", json("""
                {"since": "1772323200000", "tags": ["eu", "010"]}"""));
        database("main", "shop");
        table("main::shop", "orders", "{\"partitionKeys\": [\"dt\"]}");
        for (String id : List.of(ORDERS, Ids.column(ORDERS, "id"))) {
            call(
                    "UpdateMetaEntity",
                    "{\"Id\": \"%s\", \"CustomAttributes\": {\"owner\": [\"finance\"]}}".formatted(id));
        }
        call(
                "UpdateTableBusinessMetadata",
                "{\"Id\": \"%s\", \"Readme\": \"Written in the console\"}".formatted(ORDERS));
        console.addNativeTable(SALES, List.of("gmv", "dt"));
        console.addNativeTable("maxcompute-table:::dw::bare", List.of("id"));
        console.setColumnDescription(Ids.column(SALES, "gmv"), "成交总额");
        lineage(ORDERS, "custom_entity-report:daily", "nightly");
        console.addPlatformLineage(ORDERS, SALES);
        console.addDataSource(Playground.WORKSPACE, "shop_mysql", "mysql");
        console.addDataSource(Playground.WORKSPACE, "dw_holo", "hologres");
        call("CreateDIAlarmRule", """
                {"DIJobId": %s, "ClientToken": "once", "Name": "lagging", "Enabled": false, "MetricType": "Delay",
                 "TriggerConditions": [{"Severity": "Critical", "Duration": 10, "Threshold": 300}],
                 "NotificationSettings": {"NotificationChannels": [{"Severity": "Critical", "Channels": ["Ding"]}],
                   "NotificationReceivers": [{"ReceiverType": "DingToken", "ReceiverValues": ["%s"]}]}}""".formatted(
                        call("CreateDIJob", JOB).get("Id").asText(), TOKEN));
    }
}
