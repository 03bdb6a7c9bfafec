package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.integration.Role;
import dev.metaplan.dataworks.emulator.rpc.Reading;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataSourcesTest extends EmulatorFixture {
    private static final String PROD = "ConnectionProperties={'envType':'Prod','address':[{'host':'db','port':3306}],"
            + "'database':'shop','username':'app','password':'s3cret'}";
    private static final String DEV = PROD.replace("Prod", "dev");

    @Test
    void devAndProdAreTwoObjectsOfOneGroup() {
        String prod = add();
        String dev = add(DEV);
        assertThat(list().findValuesAsText("Name")).containsExactly("shop");
        assertThat(list().findValuesAsText("Id")).containsExactly(prod, dev);
        assertThat(list("EnvType=Dev").findValuesAsText("Id")).containsExactly(dev);
        assertRefused("EntityAlreadyExists", "CreateDataSource", shop());

        assertThat(delete(prod)).isTrue();
        assertThat(delete(prod)).isFalse();
        assertRefused("1000010005", "GetDataSource", "Id=" + prod);
        assertThat(find("GetDataSource", "Id=" + prod)).isEmpty();
        assertRefused("other environment", "CreateDataSource", shop("Type=postgresql"));
        assertThat(get(dev).get("ProjectId").asLong()).isEqualTo(7);
        delete(dev);
        assertThat(list().get("TotalCount").asInt()).isZero();
    }

    @Test
    void pagesCanCountObjects() {
        add();
        add(DEV);
        assertThat(list().get("TotalCount").asInt()).isEqualTo(1);
        emulator.assume(Reading.DATA_SOURCE_OBJECTS_COUNTED);
        assertThat(list().get("TotalCount").asInt()).isEqualTo(2);
        assertThat(list().at("/DataSources/0/DataSource")).hasSize(2);
        assertThat(list("PageSize=1", "PageNumber=2").findValuesAsText("envType"))
                .containsExactly("Prod");
    }

    @Test
    void secretsAreMaskedUnlessAssumedOtherwise() {
        String id = add();
        assertThat(get(id).findValuesAsText("password")).containsExactly("******");
        assertThat(list().toString()).doesNotContain("s3cret");
        assertThat(emulator.console()
                        .connection(7, "shop", "Prod")
                        .get("password")
                        .asText())
                .isEqualTo("s3cret");
        emulator.assume(Reading.SECRETS_IN_CLEAR);
        assertThat(list().findValuesAsText("password")).containsExactly("s3cret");
        emulator.assume(Reading.SECRETS_LEFT_OUT);
        assertThat(get(id).findValuesAsText("password")).isEmpty();
    }

    @Test
    void anUpdateReplacesEverything() {
        String id = add(PROD.replace("'database'", "'extra':1,'database'"), "Description=Orders");
        JsonNode before = get(id);
        assertThat(before.get("Description").asText()).isEqualTo("Orders");
        call("UpdateDataSource", "Id=" + id, "ProjectId=7", PROD);
        assertThat(get(id).toString()).doesNotContain("extra", "Orders");
        assertThat(get(id).get("CreateTime")).isEqualTo(before.get("CreateTime"));
        assertThat(get(id).get("ModifyTime").asLong())
                .isGreaterThan(before.get("ModifyTime").asLong());
        assertRefused("needs password", "UpdateDataSource", "Id=" + id, "ProjectId=7", PROD.replace("s3cret", ""));
        assertRefused("cannot change", "UpdateDataSource", "Id=" + id, "ProjectId=7", DEV);
        assertRefused("1000010005", "UpdateDataSource", "Id=" + id, "ProjectId=8", PROD);
    }

    @Test
    void aMalformedDataSourceIsNotStored() {
        assertRefused("does not match", "CreateDataSource", shop("Name=1shop"));
        assertRefused("MissingConnectionPropertiesMode", "CreateDataSource", shop("ConnectionPropertiesMode"));
        assertRefused("needs envType", "CreateDataSource", shop("ConnectionProperties={}"));
        assertRefused("needs regionId", "CreateDataSource", shop("ConnectionPropertiesMode=InstanceMode"));
        assertRefused("JSON array", "CreateDataSource", shop(PROD.replaceAll("\\[.*]", "'db:3306'")));
        assertRefused("not offered", "CreateDataSource", shop("Type=hologres"));
        assertRefused("3000", "CreateDataSource", shop("Description=" + "x".repeat(3001)));
        assertThat(list().get("DataSources")).isEmpty();
        add("Type=hive", "ConnectionPropertiesMode=CdhMode", "ConnectionProperties={'envType':'Prod'}");
    }

    @Test
    void parametersBelongInTheUrl() throws Exception {
        assertThat(new SignedRequest(emulator, "CreateDataSource", shop()).outcome())
                .isEqualTo("400 MissingProjectId");
        JsonNode created = new SignedRequest(emulator, "CreateDataSource", shop())
                .inQuery()
                .reply();
        assertThat(new SignedRequest(emulator, "DeleteDataSource", "Id=" + created.get("Id"))
                        .inQuery()
                        .asGet()
                        .outcome())
                .isEqualTo("200");
        emulator.assume(Reading.DATA_SOURCE_BODY_READ);
        assertThat(new SignedRequest(emulator, "CreateDataSource", shop()).outcome())
                .isEqualTo("200");
    }

    @Test
    void aJobHoldsItsDataSourceInProd() {
        String prod = add();
        String dev = add(DEV);
        createJob();
        assertThat(delete(dev)).isTrue();
        assertRefused("A job uses", "DeleteDataSource", "Id=" + prod);
        emulator.assume(Reading.USED_DATA_SOURCE_DELETED);
        assertThat(delete(prod)).isTrue();
    }

    @Test
    void aFailedTestIsAnOrdinaryReply() {
        String id = add();
        emulator.console().setConnectivity(7, "shop", "Prod", "far", "Unreachable");
        assertThat(state(id, "near")).isEqualTo("Connectable");
        assertThat(state(id, "far")).isEqualTo("Unreachable");
        call(
                "UpdateDataSource",
                "Id=" + id,
                "ProjectId=7",
                "ConnectionProperties=" + get(id).get("ConnectionProperties"));
        assertThat(state(id, "near")).isEqualTo("ConfigError");
        emulator.console().unbindResourceGroup(7, "near");
        assertRefused(
                "not bound", "TestDataSourceConnectivity", "DataSourceId=" + id, "ProjectId=7", "ResourceGroupId=near");
    }

    @Test
    void aLesserRoleMayOnlyRead() {
        String id = add();
        emulator.console().setWorkspaceRole(7, Role.DEVELOPER);
        assertThat(state(id, "near")).isEqualTo("Connectable");
        assertRefused("9990030001", "CreateDataSource", shop(DEV));
        assertRefused("9990030001", "UpdateDataSource", shop("Id=" + id));
        assertRefused("9990030001", "DeleteDataSource", "Id=" + id);
        emulator.console().setWorkspaceRole(7, Role.VISITOR);
        assertRefused("9990030001", "GetDataSource", "Id=" + id);
        assertThat(list().get("DataSources")).hasSize(1);
    }

    @Test
    void anOlderJournalOpensAndTakesUpdates(@TempDir Path directory) throws Exception {
        Files.writeString(directory.resolve("journal.jsonl"), json("""
                {'lastTime':9,'lastId':9,'rows':[
                {'shelf':'dataSources','id':'7:shop','row':{'projectId':7,'name':'shop','type':'mysql',
                  'entries':[{'number':5,'environment':'Prod'}],'createTime':1}},
                {'shelf':'connections','id':'5','row':{'id':'5','properties':{'database':'old'},'createTime':2}},
                {'shelf':'revokedRoles','id':'8','row':{'id':'8','createTime':3}}]}""") + "\n");
        restart(SETTINGS.withDataDirectory(directory));
        assertThat(get("5").get("ConnectionProperties")).isEqualTo(json("{'envType':'Prod','database':'old'}"));
        assertRefused("no DataWorks role", "ListDataSources", "ProjectId=8");
        call("UpdateDataSource", "Id=5", "ProjectId=7", PROD, "Description=New");
        JsonNode before = get("5");
        restart(SETTINGS.withDataDirectory(directory));
        assertThat(get("5")).isEqualTo(before);
    }

    @Test
    void noPasswordReachesTheJournal(@TempDir Path directory) throws Exception {
        Path journal = directory.resolve("journal.jsonl");
        Files.writeString(journal, json("""
                {'lastTime':9,'lastId':9,'rows':[
                {'shelf':'connections','id':'5','row':{'id':'5','properties':{'accessKey':'older'},'createTime':2}}]}""") + "\n");
        restart(SETTINGS.withDataDirectory(directory));
        String id = add();
        String masked = add(DEV.replace("s3cret", "******"));
        JsonNode before = get(id);
        assertThat(Files.readString(journal)).contains("accessKey").doesNotContain("s3cret", "older");
        assertThat(emulator.console().connection(7, "shop", "Prod").toString()).contains("s3cret");

        restart(SETTINGS.withDataDirectory(directory));
        assertThat(get(id)).isEqualTo(before);
        assertThat(state(id, "group")).isEqualTo("Connectable");
        assertThat(state(masked, "group")).isEqualTo("ConfigError");
    }

    private static String[] shop(String... changes) {
        Stream<String> usual =
                Stream.of("ProjectId=7", "Name=shop", "Type=mysql", "ConnectionPropertiesMode=UrlMode", PROD);
        return Stream.concat(usual, Stream.of(changes)).toArray(String[]::new);
    }

    private String add(String... changes) {
        return call("CreateDataSource", shop(changes)).get("Id").asText();
    }

    private boolean delete(String id) {
        return call("DeleteDataSource", "Id=" + id).get("Success").asBoolean();
    }

    private JsonNode get(String id) {
        return call("GetDataSource", "Id=" + id).get("DataSource");
    }

    private JsonNode list(String... pairs) {
        return call("ListDataSources", shop(pairs)).get("PagingInfo");
    }

    private String state(String id, String group) {
        return call("TestDataSourceConnectivity", "DataSourceId=" + id, "ProjectId=7", "ResourceGroupId=" + group)
                .at("/Connectivity/ConnectState")
                .asText();
    }
}
