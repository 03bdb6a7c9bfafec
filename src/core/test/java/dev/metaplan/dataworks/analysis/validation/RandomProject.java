package dev.metaplan.dataworks.analysis.validation;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project with all eight kinds, whose texts are as odd as validation allows. */
final class RandomProject {
    private static final List<String> PIECES = List.of(
            "a",
            "Z",
            " ",
            "no",
            "010",
            "1.10",
            "null",
            "true",
            "订单",
            "😀",
            "é",
            "\n",
            "\r\n",
            "\t",
            "\"",
            "'",
            "\\",
            ",",
            ":",
            "/",
            "%20",
            "+",
            "&b=",
            "*",
            "~",
            "#",
            "[1]",
            "{}",
            "<b>",
            "${bizdate}",
            "$${var.x}",
            "$${secret.X}",
            "..",
            "\u2028");
    private static final Pattern SLOT = Pattern.compile("<(text|word|name|maybe)>|<([^<>]*\\|[^<>]*)>");

    // <text> is odd text, <word> the same on one line without commas, and <a|b> a choice. A line that ends in <maybe>
    // may go.
    private static final String TEMPLATE = """
            - kind: EntityType
              name: report
              displayName: <text>
              description: <text><maybe>
              attributeDefs:
                - {name: s, type: <STRING|TEXT>, isOptional: <true|false>, displayName: <text>, description: <text>}
                - {name: e, type: ENUM, allowedValues: [gold, <text>], searchFilterEnabled: <true|false>}
                - {name: i, type: INT, displayEnabled: <true|false>}
                - {name: f, type: FLOAT}
                - {name: b, type: BOOLEAN}
                - {name: d, type: DATE}
                - {name: a, type: ARRAY}
                - {name: j, type: JSON}
            - {kind: EntityType, name: lake-table, displayName: <text>, extend: <TABLE|table>}
            - kind: CustomAttribute
              name: tag
              displayName: <text>
              comment: <text><maybe>
              type: <TEXT|HYPERLINK>
              entityTypes: [custom_entity-report, custom_lake-database, <custom_lake-table, maxcompute-table|'*-table'>, '*-column']
            - {kind: CustomAttribute, name: tier, displayName: Tier, type: ENUM, valueEnums: [&tier <word>, other], entityTypes: custom_entity-report}
            - kind: Entity
              type: report
              name: daily
              comment: <text><maybe>
              attributes:
                s: <text>
                e: gold<maybe>
                i: <0|-7|010|+3|1234567890123456789|''><maybe>
                f: <1.10|1e3|-0.0|.5|5.|100|1e-9><maybe>
                b: <true|False><maybe>
                d: <2026-03-01|1969-12-31T23:59:59Z|0|1772323200000|2026/3/1 8:00><maybe>
                a: <[]|[1, 1.10, no]|'[ "a" ]'|[[a], {b: null}]><maybe>
                j: <{}|[]|{a: 1.10, b: null, c: 1e3}|'"text"'|1.10|true|'null'|'{ "a": [ ] }'><maybe>
              customAttributes:
                tag: <text><maybe>
                tier: <*tier|[other]|[]><maybe>
            - kind: Database
              type: lake
              instance: main
              name: shop
              comment: <text><maybe>
              attributes: {technicalMetadata.location: <text>}<maybe>
              customAttributes: {tag: <text>}<maybe>
            - kind: Table
              database: shop
              name: orders
              comment: <text><maybe>
              customAttributes: {tag: <text>}<maybe>
              attributes:
                tableType: <VIEW|TABLE|view|''><maybe>
                partitionKeys: <id|[id]|'["ID"]'|[]|''><maybe>
                technicalMetadata.owner: <text><maybe>
                technicalMetadata.compressed: <true|'false'><maybe>
                technicalMetadata.parameters: <{a: 1.10, b: no}|{a: ''}|{}|plain text|30|'{"a": "b"}'><maybe>
              columns:
                - {name: id, type: <bigint|'DECIMAL(18, 2)'|'ENUM(''a'',''é'')'>, primaryKey: <true|false>, comment: <text>}
                - {name: <name>, type: <word>, partitionKey: <true|false>, customAttributes: {tag: <text>}}
                - {name: last, type: TEXT, position: <3|9>, foreignKey: true}<maybe>
            - kind: TableAnnotation
              id: maxcompute-table:::dw::orders
              readme: <text><maybe>
              customAttributes: {tag: <text>}<maybe>
              columns: [{name: id, description: <text>, customAttributes: {tag: <text>}}]<maybe>
            - kind: Lineage
              name: <name>
              srcEntity: <table/lake/main/shop/orders|column/lake/main/shop/orders/id|maxcompute-table:::dw::orders>
              dstEntity: entity/report/daily
              task: {id: <name>, type: custom-etl, attributes: {note: <text>}}<maybe>
            - kind: DIJob
              name: <word>
              description: <text><maybe>
              owner: <1234567890123456789|010><maybe>
              migrationType: <Full|RealtimeIncremental|FullAndRealtimeIncremental|fullandofflineincremental>
              sourceDataSourceType: <MySQL|SQL Server|LogHub|Hologres|PostgreSQL>
              destinationDataSourceType: <Hologres|StarRocks|AnalyticDB for MySQL|Kafka>
              sourceDataSourceSettings:
                - <{dataSourceName: shop}|{dataSourceName: shop, dataSourceProperties: {encoding: utf-8, timezone: GMT+8}}|{dataSourceProperties: {connectionProperties: {password: '${secret.KEY}'}}}>
              destinationDataSourceSettings: [{dataSourceName: dw}]
              resourceSettings:
                offlineResourceSettings: {resourceGroupIdentifier: <text>, requestedCu: <2|0.5|'2.50'|1e1>}
                realtimeResourceSettings: {}<maybe>
              transformationRules:
                - {ruleName: &rename <word>, ruleActionType: Rename, ruleTargetType: <Table|Schema>, ruleExpression: {expression: 'ods_${srcTableName}', extra: <text>}}
                - {ruleName: add, ruleActionType: AddColumn, ruleTargetType: Table, ruleExpression: {columns: [{columnName: <name>, columnValueType: Constant, columnValue: <text>}]}}
                - {ruleName: key, ruleActionType: DefinePrimaryKey, ruleTargetType: Table, ruleExpression: {columns: <id|[id, 010]>}}<maybe>
                - {ruleName: raw, ruleActionType: DefineRuntimeSettings, ruleTargetType: Table, ruleExpression: <{}|{a: [1.10, null]}>}<maybe>
              tableMappings:
                - sourceObjectSelectionRules: [{objectType: Table, action: <Include|exclude>, expression: <text>}]
                  transformationRules: [*rename , add]<maybe>
              jobSettings:
                channelSettings: <{}|''|{fieldDelimiter: ''}|{sourceChannelSettings: {}}|{destinationChannelSettings: {keyColumns: [id]}}><maybe>
                columnDataTypeSettings: [{sourceDataType: <word>, destinationDataType: <word>}]<maybe>
                cycleScheduleSettings: <{}|{cycleMigrationType: Full}|{scheduleParameters: bizdate=$bizdate}><maybe>
                ddlHandlingSettings: [{type: AddColumn, action: Ignore}]<maybe>
                runtimeSettings: [{name: dst.offline.truncate, value: False}, {name: <word>, value: <text>}]<maybe>
              alarmRules:
                - name: <text>
                  description: <text><maybe>
                  enabled: <true|false><maybe>
                  metricType: <Delay|Heartbeat|DdlReport>
                  triggerConditions: [<{severity: Warning}|{severity: Critical, duration: 5, threshold: 0, ddlTypes: [ALTERADDCOLUMN]}>]
                  notificationSettings:
                    muteInterval: <0|10><maybe>
                    notificationChannels: [{severity: Warning, channels: [<Ding|mail, Sms>]}]<maybe>
                    notificationReceivers: [<{receiverType: AliyunUid, receiverValues: 1234567890123456789}|{receiverType: DingToken, receiverValues: '${secret.KEY}'}>]
            """;

    private final Random random;

    private RandomProject(Random random) {
        this.random = random;
    }

    static String yaml(Random random) {
        var project = new RandomProject(random);
        return TEMPLATE.lines()
                .filter(line -> !line.endsWith("<maybe>") || random.nextBoolean())
                .map(line -> SLOT.matcher(line)
                        .replaceAll(slot -> Matcher.quoteReplacement(project.fill(slot.group(1), slot.group(2)))))
                .collect(joining("\n"));
    }

    private String fill(String sort, String choices) {
        if (sort == null) {
            return pick(List.of(choices.split("\\|", -1)));
        }
        return switch (sort) {
            case "text" -> quoted(text());
            case "word" -> quoted(text().replaceAll("[,\\p{Cc}]", "_"));
            case "name" -> pick(List.of("a", "No", "x_1", "'null'", "n".repeat(64)));
            default -> "";
        };
    }

    private String text() {
        return Stream.generate(() -> pick(PIECES)).limit(1 + random.nextInt(2)).collect(joining());
    }

    private static String quoted(String text) {
        return Json.write(Scalar.of(text)).replace("\u2028", "\\u2028");
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
