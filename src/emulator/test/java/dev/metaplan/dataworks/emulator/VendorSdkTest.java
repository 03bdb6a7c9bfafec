package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.dataworks_public20240518.Client;
import com.aliyun.dataworks_public20240518.models.CreateDIAlarmRuleRequest;
import com.aliyun.dataworks_public20240518.models.CreateDIJobRequest;
import com.aliyun.dataworks_public20240518.models.DeleteDIJobRequest;
import com.aliyun.dataworks_public20240518.models.GetDIJobRequest;
import com.aliyun.dataworks_public20240518.models.ListDIAlarmRulesRequest;
import com.aliyun.dataworks_public20240518.models.ListDIJobsRequest;
import com.aliyun.dataworks_public20240518.models.ListDataSourcesRequest;
import com.aliyun.dataworks_public20240518.models.StartDIJobRequest;
import com.aliyun.dataworks_public20240518.models.StopDIJobRequest;
import com.aliyun.dataworks_public20240518.models.UpdateDIJobRequest;
import com.aliyun.tea.TeaException;
import com.aliyun.tea.TeaModel;
import com.aliyun.teaopenapi.models.Config;
import com.aliyun.teaopenapi.models.OpenApiRequest;
import com.aliyun.teaopenapi.models.Params;
import com.aliyun.teautil.models.RuntimeOptions;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The vendor's own signer and models, as a check that is independent of this project's reading of the protocol. */
class VendorSdkTest extends EmulatorFixture {
    private static final String AWKWARD = "订单 a+b=c & *~%/${srcTableName}";

    private Client client() throws Exception {
        return new Client(new Config()
                .setAccessKeyId(SETTINGS.accessKeyId())
                .setAccessKeySecret(SETTINGS.accessKeySecret())
                .setSecurityToken("token")
                .setProtocol("http")
                .setEndpoint(emulator.endpoint().getAuthority()));
    }

    @Test
    void followsAJobThroughItsLife() throws Exception {
        Client client = client();
        long id = client.createDIJob(model(new CreateDIJobRequest(), """
                {'ProjectId':7,'JobName':'sync','MigrationType':'Full','SourceDataSourceType':'MySQL',
                 'DestinationDataSourceType':'Hologres','SourceDataSourceSettings':[{'DataSourceName':'shop'}],
                 'DestinationDataSourceSettings':[{'DataSourceName':'holo'}],
                 'ResourceSettings':{'OfflineResourceSettings':{'RequestedCu':2.0}},
                 'TableMappings':[{'SourceObjectSelectionRules':[{'ObjectType':'Table','Expression':'orders'}]}]}""")).body.DIJobId;
        assertThat(client.updateDIJob(new UpdateDIJobRequest().setDIJobId(id).setDescription(AWKWARD)).body.success)
                .isTrue();
        assertThat(client.startDIJob(model(new StartDIJobRequest(), "{'DIJobId':" + id + "}")).body.success)
                .isTrue();
        assertThat(client.stopDIJob(new StopDIJobRequest().setDIJobId(id)).body.success)
                .isTrue();

        GetDIJobRequest get = model(new GetDIJobRequest(), "{'DIJobId':" + id + "}");
        var job = client.getDIJob(get).body.pagingInfo;
        assertThat(job.description).isEqualTo(AWKWARD);
        assertThat(job.tableMappings.get(0).sourceObjectSelectionRules.get(0).expression)
                .isEqualTo("orders");
        assertThat(client.listDIJobs(new ListDIJobsRequest().setProjectId(7L)).body.pagingInfo.DIJobs)
                .extracting(listed -> listed.jobStatus)
                .containsExactly("Stopped");

        client.deleteDIJob(new DeleteDIJobRequest().setDIJobId(id));
        assertThatThrownBy(() -> client.getDIJob(get))
                .isInstanceOfSatisfying(
                        TeaException.class, e -> assertThat(e.getCode()).isEqualTo("500130"));
    }

    @Test
    void readsAlarmRulesAndDataSources() throws Exception {
        long job = createJob();
        emulator.console().addDataSource(7, "shop", "mysql");
        Client client = client();
        client.createDIAlarmRule(model(new CreateDIAlarmRuleRequest(), "{'DIJobId':" + job + """
                ,'Name':'ddl','MetricType':'DdlReport','NotificationSettings':{'InhibitionInterval':9},
                'TriggerConditions':[{'Severity':'Warning','DdlReportTags':['ALTERADDCOLUMN']}]}"""));
        var rule = client.listDIAlarmRules(new ListDIAlarmRulesRequest().setJobId(job))
                .body
                .pagingInfo
                .DIJobAlarmRules
                .get(0);
        assertThat(rule.notificationSettings.inhibitionInterval).isEqualTo(9);
        assertThat(rule.triggerConditions.get(0).ddlReportTags).containsExactly("ALTERADDCOLUMN");
        assertThat(client.listDataSources(
                                new ListDataSourcesRequest().setProjectId(7L).setTypes(List.of("mysql", "hive")))
                        .body
                        .pagingInfo
                        .dataSources)
                .extracting(source -> source.name)
                .containsExactly("shop");
    }

    @Test
    void takesParametersFromBothQueryAndBody() throws Exception {
        restart(SETTINGS.withSecurityToken("token"));
        Params action = new Params()
                .setAction("CreateMetaEntityDef")
                .setVersion("2024-05-18")
                .setProtocol("HTTP")
                .setMethod("POST")
                .setStyle("RPC")
                .setPathname("/")
                .setAuthType("AK")
                .setReqBodyType("formData")
                .setBodyType("json");
        Map<String, String> query = Map.of("Name", "report", "Description", "");
        Map<String, String> body = Map.of("DisplayName", AWKWARD);
        client().callApi(action, new OpenApiRequest().setQuery(query).setBody(body), new RuntimeOptions());
        assertThat(emulator.calls()).containsExactly(new Call("POST", "CreateMetaEntityDef", query, body));
        assertThat(call("ListMetaEntityDefs").findValuesAsText("DisplayName")).containsExactly(AWKWARD);
    }

    private static <T extends TeaModel> T model(T empty, String fields) {
        Map<String, Object> map = new ObjectMapper().convertValue(json(fields), new TypeReference<>() {});
        return TeaModel.toModel(map, empty);
    }
}
