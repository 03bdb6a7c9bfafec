package dev.metaplan.dataworks.contract;

import static dev.metaplan.dataworks.contract.Wire.json;
import static dev.metaplan.dataworks.contract.Wire.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The requests for jobs and alarms, against expectations written from the vendor's API reference. */
class JobRequestsTest {
    private static final String JOB = """
            kind: DIJob
            name: sync
            description: Orders
            migrationType: realtimeincremental
            sourceDataSourceType: mysql
            destinationDataSourceType: Hologres
            sourceDataSourceSettings: [{dataSourceName: shop_mysql, dataSourceProperties: {timeZone: Asia/Shanghai}}]
            destinationDataSourceSettings: [{dataSourceName: dw_holo}]
            resourceSettings: {realtimeResourceSettings: {resourceGroupIdentifier: group, requestedCu: 2.5}}
            tableMappings:
              - sourceObjectSelectionRules: [{objectType: Table, expression: orders}]
            """;
    private static final String RULE = """
                transformationRules: [rule]
            transformationRules:
              - {ruleName: rule, ruleActionType: %s, ruleTargetType: Table, ruleExpression: %s}
            """;
    private static final String ALARM = """
            alarmRules:
              - name: lag
                enabled: true
                metricType: Delay
                triggerConditions: [{severity: Warning, duration: 10, threshold: 60}]
                notificationSettings:
                  notificationChannels: [{severity: Warning, channels: [Ding]}]
                  notificationReceivers: [{receiverType: DingToken, receiverValues: ["${secret.DING}"]}]
            """;

    private Wire wire;

    @BeforeEach
    void start(@TempDir Path folder) {
        wire = new Wire(folder);
    }

    @AfterEach
    void stop() {
        wire.close();
    }

    private String jobId() {
        return wire.emulator()
                .console()
                .call("ListDIJobs", Map.of("ProjectId", "10001"))
                .at("/PagingInfo/DIJobs/0/Id")
                .asText();
    }

    @Test
    void createsWithScalarsInTheQueryAndStructuresInTheBody() {
        String settings =
                "jobSettings: {channelSettings: {structInfo: MANAGED, fieldDelimiter: ''}, runtimeSettings: [{name: runtime.realtime.concurrent, value: 2}]}";
        assertThat(shown(wire.deploy(JOB + RULE.formatted("Rename", "{expression: 'ods_${srcTableName}'}") + settings)))
                .isEqualTo("""
                POST CreateDIJob
                ? DestinationDataSourceType=Hologres
                ? MigrationType=RealtimeIncremental
                ? Name=sync
                ? ProjectId=10001
                ? SourceDataSourceType=MySQL
                & Description=Orders
                & DestinationDataSourceSettings=[{"DataSourceName":"dw_holo"}]
                & JobSettings={"ChannelSettings":"{\\"structInfo\\":\\"MANAGED\\",\\"fieldDelimiter\\":\\"\\"}","RuntimeSettings":[{"Name":"runtime.realtime.concurrent","Value":"2"}]}
                & ResourceSettings={"RealtimeResourceSettings":{"ResourceGroupIdentifier":"group","RequestedCu":2.5}}
                & SourceDataSourceSettings=[{"DataSourceName":"shop_mysql","DataSourceProperties":{"Timezone":"Asia/Shanghai"}}]
                & TableMappings=[{"SourceObjectSelectionRules":[{"ObjectType":"Table","Expression":"orders","Action":"Include","ExpressionType":"Exact"}],\
                "TransformationRules":[{"RuleName":"rule","RuleActionType":"Rename","RuleTargetType":"Table"}]}]
                & TransformationRules=[{"RuleName":"rule","RuleActionType":"Rename","RuleTargetType":"Table","RuleExpression":"{\\"expression\\":\\"ods_${srcTableName}\\"}"}]
                """);
    }

    static Stream<List<String>> vendorRules() {
        return Stream.of(
                List.of("Rename", """
                        {"expression":"${srcDatasourceName}_${srcDatabaseName}_0922","variables":[{"variableName":"srcDatabaseName","variableRules":[{"from":"fromdb","to":"todb"}]}]}"""),
                List.of("AddColumn", """
                        {"columns":[{"columnName":"my_add_column","columnValueType":"Constant","columnValue":"123"}]}"""),
                List.of("DefinePrimaryKey", """
                        {"columns":["ukcolumn1","ukcolumn2"]}"""),
                List.of("HandleDml", """
                        {"dmlPolicies":[{"dmlType":"Delete","dmlAction":"Filter","filterCondition":"id > 1"}]}"""));
    }

    @ParameterizedTest
    @MethodSource("vendorRules")
    void theVendorsRuleExamplesArriveToTheLetter(List<String> example) {
        String expression = example.get(1);
        List<Call> created = wire.deploy(JOB + RULE.formatted(example.get(0), "'" + expression + "'"));
        assertThat(json(created.get(0).parameter("TransformationRules"))
                        .at("/0/RuleExpression")
                        .textValue())
                .isEqualTo(expression);

        assertThat(wire.deploy(JOB + RULE.formatted(example.get(0), expression)))
                .as("nested, it is the same rule")
                .isEmpty();

        wire.deploy(JOB);
        List<Call> updated = wire.deploy(JOB + RULE.formatted(example.get(0), expression));
        assertThat(updated).extracting(Call::action).containsExactly("UpdateDIJob");
        assertThat(json(updated.get(0).parameter("TransformationRules"))
                        .at("/0/RuleExpression")
                        .textValue())
                .isEqualTo(expression);
        assertThat(wire.project().refreshedPlan("prod")).isEmpty();
    }

    @Test
    void updatesEverythingUpdatableWithExplicitEmpties() {
        wire.deploy(JOB + RULE.formatted("DefinePrimaryKey", "{columns: [id]}")
                + "jobSettings: {ddlHandlingSettings: [{type: DropTable, action: Ignore}]}");
        List<Call> writes = wire.deploy(JOB.replace("description: Orders\n", ""));

        assertThat(writes)
                .extracting(call -> call.method() + " " + call.action())
                .containsExactly("POST UpdateDIJob");
        assertThat(writes.get(0).query())
                .containsEntry("Id", jobId())
                .containsEntry("ProjectId", "10001")
                .containsEntry("Description", "");
        assertThat(writes.get(0).body())
                .containsOnlyKeys("ResourceSettings", "JobSettings", "TableMappings", "TransformationRules")
                .containsEntry("TransformationRules", "[]");
        assertThat(json(writes.get(0).parameter("JobSettings"))).isEqualTo(json("""
                {"ChannelSettings":"","ColumnDataTypeSettings":[],"CycleScheduleSettings":{},"DdlHandlingSettings":[],"RuntimeSettings":[]}"""));
    }

    @Test
    void startsStopsAndDeletesOverGetWithNoForcedRerun() {
        List<Call> created = wire.deploy(JOB + "start: true");
        String id = jobId();
        assertThat(shown(created.get(1))).isEqualTo("GET StartDIJob\n? Id=" + id + "\n");
        assertThat(shown(wire.deploy("")))
                .isEqualTo("GET StopDIJob\n? Id=%s\nGET DeleteDIJob\n? Id=%s\n? ProjectId=10001\n".formatted(id, id));
    }

    @Test
    void sendsEveryFieldOfAnAlarmInTheQuery() {
        wire.project().variable("DING", "t0ken+/=");
        Call created = wire.deploy(JOB + ALARM).get(1);
        assertThat(shown(created).replace(created.parameter("ClientToken"), "random"))
                .isEqualTo("""
                GET CreateDIAlarmRule
                ? ClientToken=random
                ? DIJobId=%s
                ? Description=
                ? Enabled=true
                ? MetricType=Delay
                ? Name=lag
                ? NotificationSettings={"NotificationChannels":[{"Severity":"Warning","Channels":["Ding"]}],"NotificationReceivers":[{"ReceiverType":"DingToken","ReceiverValues":["t0ken+/="]}]}
                ? TriggerConditions=[{"Severity":"Warning","Duration":10,"Threshold":60}]
                """.formatted(jobId()));

        assertThat(wire.deploy(JOB + ALARM.replace("60", "90"))).singleElement().satisfies(update -> {
            assertThat(update.method() + " " + update.action()).isEqualTo("GET UpdateDIAlarmRule");
            assertThat(update.query())
                    .containsKeys("Id", "DIJobId", "Name", "MetricType", "NotificationSettings")
                    .containsEntry("Enabled", "true");
        });
    }

    @Test
    void listsEveryKindOfJobAndMatchesTheNameItself() {
        wire.deploy(JOB);
        assertThat(wire.emulator().calls().stream()
                        .filter(call -> call.action().equals("ListDIJobs"))
                        .map(Wire::shown))
                .containsExactly("""
                GET ListDIJobs
                ? PageNumber=1
                ? PageSize=100
                ? ProjectId=10001
                ? SpecType=ALL
                """);
    }
}
