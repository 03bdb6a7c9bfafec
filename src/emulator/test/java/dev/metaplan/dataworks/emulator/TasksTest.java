package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.integration.Role;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Reading;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask.Detail;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TasksTest extends EmulatorFixture {
    private static final PublishedTask ORDERS = PublishedTask.of("orders", "ODPS_SQL", "SELECT 1")
            .with(Detail.FOLDER, "sales/dwd")
            .with(Detail.DATA_SOURCE, "dw")
            .with(Detail.PARAMETERS, "day=$bizdate eq=a=b");

    @Test
    void onlyAGetHasTheCodeAndOnlyANodeHasTheFolder() throws Exception {
        emulator.console().addDataSource(7, "dw", "maxcompute");
        long id = publish(ORDERS);
        JsonNode listed = new SignedRequest(emulator, "ListTasks", "ProjectId=7", "ProjectEnv=Prod").reply();
        assertThat(listed.toString()).contains("ScriptParameters").doesNotContain("SELECT", "sales/dwd");
        assertThat(listed.at("/PagingInfo/Tasks/0/DataSource")).isEqualTo(json("{'Name':'dw'}"));
        assertThat(task(id).get("Script")).isEqualTo(json("{'Content':'SELECT 1','Parameters':'day=$bizdate eq=a=b'}"));

        JsonNode node = call("ListNodes", "ProjectId=7").at("/PagingInfo/Nodes/0");
        assertThat(node.get("TaskId").asLong()).isEqualTo(id);
        assertThat(node.get("Script")).isEqualTo(json("{'Path':'sales/dwd/orders','Runtime':{'Command':'ODPS_SQL'}}"));
        assertThat(node.at("/DataSource/Type").asText()).isEqualTo("maxcompute");
        String nodeId = "Id=" + node.get("Id").textValue();
        JsonNode script =
                Json.parse(call("GetNode", nodeId).at("/Node/Spec").asText()).at("/spec/nodes/0/script");
        assertThat(script.get("content").asText()).isEqualTo("SELECT 1");
        assertThat(script.findValuesAsText("value")).containsExactly("$bizdate", "a=b");
        assertThat(find("GetNode", "Id=" + id)).isEmpty();
        assertThat(find("GetNode", nodeId, "ProjectId=8")).isEmpty();
        emulator.assume(Reading.NO_NODES);
        assertThat(nodes()).isEmpty();
        assertThat(find("GetNode", nodeId)).isEmpty();
    }

    @Test
    void devIsAheadOfProdAndIsTheDefault() {
        long id = publish(ORDERS);
        long draft = publish(sql("draft").with(Detail.ENVIRONMENT, "Dev"));
        emulator.console()
                .editTask(
                        id,
                        new PublishedTask(ORDERS.name(), ORDERS.type(), "SELECT 2", ORDERS.details())
                                .with(Detail.ENVIRONMENT, "Dev"));
        assertThat(task(id).at("/Script/Content").asText()).isEqualTo("SELECT 1");
        assertThat(call("GetTask", "Id=" + id).findValuesAsText("Content")).containsExactly("SELECT 2");
        assertThat(find("GetTask", "Id=" + draft, "ProjectEnv=Prod")).isEmpty();
        assertThat(tasks()).containsExactly("orders");
        assertThat(tasks("ProjectEnv")).containsExactly("draft", "orders");
    }

    @Test
    void anEditMovesModifyTimeUnlessItIsUnnoticed() {
        long first = publish(sql("a"));
        long second = publish(sql("b"));
        emulator.console().editTask(first, sql("a"));
        emulator.console().editTaskUnnoticed(second, sql("c"));
        assertThat(tasks("SortBy=ModifyTime Asc")).containsExactly("c", "a");
        assertThat(tasks("SortBy=CreateTime Asc")).containsExactly("a", "c");
        assertThat(tasks()).containsExactly("c", "a");
    }

    @Test
    void filtersNarrowTheLists() {
        long id = publish(ORDERS.with(Detail.RECURRENCE, "Pause"));
        publish(PublishedTask.of("fix", "MYSQL", "").with(Detail.TRIGGER, "Manual"));
        publish(sql("step").with(Detail.TRIGGER, "Manual").with(Detail.WORKFLOW, 5));
        assertThat(tasks("Ids=[1," + id + "]")).containsExactly("orders");
        assertThat(tasks("Name=RDER", "TriggerRecurrence=Pause")).containsExactly("orders");
        assertThat(tasks("TaskType=MYSQL")).containsExactly("fix");
        assertThat(tasks("TriggerType=Manual")).containsExactly("step", "fix");
        assertThat(tasks("WorkflowId=5")).containsExactly("step");
        assertThat(tasks("Owner=5")).isEmpty();
        assertThat(tasks("ProjectId=8")).isEmpty();
        assertThat(tasks("PageSize=2", "PageNumber=2")).containsExactly("orders");
        assertThat(nodes()).containsExactly("orders");
        assertThat(nodes("Scene=DataworksManualTask")).containsExactly("fix");
        assertThat(nodes("Scene=DataworksManualWorkflow", "ContainerId=5")).containsExactly("step");
    }

    @Test
    void theChildrenOfALoopAreFoundThroughIt() {
        long loop = publish(PublishedTask.of("loop", "LOOP", "").with(Detail.LOOP_TYPE, "ForEach"));
        long child = publish(ORDERS.with(Detail.PARENT, loop));
        assertThat(tasks()).containsExactly("loop");
        assertThat(task(loop).at("/SubTasks/SubTasks/0/Id").asLong()).isEqualTo(child);
        assertThat(task(loop).toString()).contains("ForEach").doesNotContain("SELECT");
        String container =
                call("ListNodes", "ProjectId=7").findValuesAsText("Id").get(0);
        assertThat(nodes("ContainerId=" + container)).containsExactly("orders");
        assertThatThrownBy(() -> publish(ORDERS.with(Detail.PARENT, child))).hasMessageContaining("not a loop");
        emulator.assume(Reading.LOOP_CHILDREN_LISTED);
        assertThat(tasks()).containsExactly("orders", "loop");
        emulator.console().deleteTask(loop);
        assertThat(tasks()).isEmpty();
        assertThat(nodes()).isEmpty();
    }

    @Test
    void emrCodeIsInsideJson() {
        long id = publish(PublishedTask.of("hive", "EMR_HIVE", "SELECT 1"));
        assertThat(json(task(id).at("/Script/Content").asText()))
                .isEqualTo(json("{'properties':{'arguments':['SELECT 1']}}"));
        emulator.assume(Reading.EMR_CODE_UNWRAPPED);
        assertThat(task(id).at("/Script/Content").asText()).isEqualTo("SELECT 1");
    }

    @Test
    void malformedOrUnauthorisedCallsAreRefused() throws Exception {
        long id = publish(ORDERS);
        assertThat(tasks("PageSize=1000")).hasSize(1);
        for (String bad : List.of("PageSize=1001", "SortBy=Id", "SortBy=Name Asc", "Ids=1,2", "ProjectEnv=PROD")) {
            assertRefused(bad.substring(0, bad.indexOf('=')), "ListTasks", "ProjectId=7", bad);
        }
        assertRefused("from 10 to 100", "ListNodes", "ProjectId=7", "PageSize=9");
        assertThat(new SignedRequest(emulator, "ListTasks").asGet().outcome()).isEqualTo("400 UnsupportedHTTPMethod");
        assertThat(new SignedRequest(emulator, "ListTasks", "ProjectId=7")
                        .inQuery()
                        .outcome())
                .isEqualTo("400 MissingProjectId");
        emulator.console().setWorkspaceRole(7, Role.NONE);
        assertRefused("9990030001", "GetTask", "Id=" + id);
        assertRefused("9990030001", "ListNodes", "ProjectId=7");
    }

    @Test
    void tasksSurviveARestart(@TempDir Path directory) {
        restart(SETTINGS.withDataDirectory(directory));
        long id = publish(ORDERS);
        JsonNode before = task(id);
        restart(SETTINGS.withDataDirectory(directory));
        assertThat(task(id)).isEqualTo(before);
    }

    private static PublishedTask sql(String name) {
        return PublishedTask.of(name, "ODPS_SQL", "SELECT 1");
    }

    private long publish(PublishedTask task) {
        return emulator.console().publishTask(7, task);
    }

    private JsonNode task(long id) {
        return call("GetTask", "Id=" + id, "ProjectEnv=Prod").get("Task");
    }

    private List<String> tasks(String... pairs) {
        return names("Tasks", pairs);
    }

    private List<String> nodes(String... pairs) {
        return names("Nodes", pairs);
    }

    private List<String> names(String what, String... pairs) {
        String[] all = Stream.concat(Stream.of("ProjectId=7", "ProjectEnv=Prod"), Stream.of(pairs))
                .toArray(String[]::new);
        return call("List" + what, all)
                .at("/PagingInfo/" + what)
                .valueStream()
                .map(item -> item.get("Name").asText())
                .toList();
    }
}
