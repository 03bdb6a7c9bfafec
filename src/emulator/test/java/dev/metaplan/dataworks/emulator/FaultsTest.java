package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest extends EmulatorFixture {
    private static final String DAILY = "Id=custom_entity-report:daily";

    @BeforeEach
    void oneReport() {
        call("CreateMetaEntityDef", "Name=report", "DisplayName=Report");
        create("custom_entity-report", "daily");
    }

    @Test
    void anErrorMayComeBeforeOrAfterTheWrite() throws Exception {
        assertThat(update(new Fault.Refuse(403, "Forbidden.Access", "No.")).outcome())
                .isEqualTo("403 Forbidden.Access");
        assertThat(applied()).isFalse();
        assertThat(update(new Fault.ErrorAfterApplying(500, "InternalError.System"))
                        .outcome())
                .isEqualTo("500 InternalError.System");
        assertThat(applied()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anHtmlPageReplacesTheReply(boolean applied) throws Exception {
        HttpResponse<String> response = update(new Fault.HtmlPage(502, applied)).send();
        assertThat(response.statusCode()).isEqualTo(502);
        assertThat(response.body()).startsWith("<html>");
        assertThat(applied()).isEqualTo(applied);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClosedConnectionLeavesTheOutcomeUnknown(boolean applied) throws Exception {
        assertThatThrownBy(update(new Fault.CloseConnection(applied))::send).isInstanceOf(IOException.class);
        assertThat(applied()).isEqualTo(applied);
    }

    @Test
    void aStatusOf200DoesNotMeanThatTheWriteTook() throws Exception {
        assertThat(update(new Fault.SuccessFalse()).reply().findValuesAsText("Success"))
                .containsExactly("false");
        assertThat(update(new Fault.FailItem("daily")).reply().findValuesAsText("Success"))
                .containsExactly("true", "false");
        assertThat(update(new Fault.IgnoreParameter("Comment")).reply().findValuesAsText("Success"))
                .containsExactly("true", "true");
        assertThat(applied()).isFalse();
    }

    @Test
    void oneItemOfABatchFails() throws Exception {
        create("custom_entity-report", "weekly");
        emulator.faults(call -> Optional.of(new Fault.FailItem("custom_entity-report:daily")));
        JsonNode reply = new SignedRequest(
                        emulator,
                        "BatchDeleteMetaEntities",
                        "Ids=custom_entity-report:daily,custom_entity-report:weekly")
                .reply();
        assertThat(reply.get("Results").findValuesAsText("Success")).containsExactly("true", "false");
        assertThat(call("ListMetaEntities", "EntityType=custom_entity-report").findValuesAsText("Name"))
                .containsExactly("daily");
    }

    @Test
    void aLateWriteIsHiddenOnlyFromReadsThatWouldShowIt() throws Exception {
        update(new Fault.LateVisibility(2)).send();
        assertThat(applied()).isTrue();
        assertThat(new SignedRequest(emulator, "ListMetaEntityDefs").outcome()).isEqualTo("200");
        assertThat(List.of(visible(), visible(), visible())).containsExactly(false, false, true);
    }

    @Test
    void aLateCreateIsNotFoundButCannotBeRepeated() throws Exception {
        emulator.faults(call -> Optional.of(new Fault.LateVisibility(1)));
        String[] definition = {"Name=late", "DisplayName=Late"};
        assertThat(new SignedRequest(emulator, "CreateMetaEntityDef", definition).outcome())
                .isEqualTo("200");
        assertThat(new SignedRequest(emulator, "CreateMetaEntityDef", definition).outcome())
                .isEqualTo("400 EntityAlreadyExists");
        assertThat(new SignedRequest(emulator, "GetMetaEntityDef", "EntityType=custom_entity-late").outcome())
                .isEqualTo("404 EntityNotExist");
        assertThat(new SignedRequest(emulator, "GetMetaEntityDef", "EntityType=custom_entity-late").outcome())
                .isEqualTo("200");
    }

    @Test
    void theChooserMayUseTheConsole() throws Exception {
        emulator.faults(call -> {
            call("UpdateMetaEntity", DAILY, "Comment=New");
            return Optional.empty();
        });
        assertThat(visible()).isTrue();
    }

    @Test
    void aShortPageStillCountsWhatItLacks() throws Exception {
        create("custom_entity-report", "weekly");
        JsonNode page = reports(new Fault.ShortPage(1));
        assertThat(page.findValuesAsText("Name")).containsExactly("daily");
        assertThat(page.get("TotalCount").asInt()).isEqualTo(2);
        assertThat(reports(new Fault.ShortPage(5)).get("MetaEntities")).isEmpty();
        JsonNode job = new SignedRequest(emulator, "GetDIJob", "Id=" + createJob())
                .asGet()
                .reply();
        assertThat(job.at("/PagingInfo/SourceDataSourceSettings")).hasSize(1);
    }

    @Test
    void aRepeatedPageIsTheFirstOneAgain() throws Exception {
        create("custom_entity-report", "weekly");
        call("CreateMetaEntityDef", "Name=second", "DisplayName=Second");
        JsonNode first = reports(new Fault.RepeatedPage(), "MaxResults=1");
        String token = first.get("NextToken").asText();
        assertThat(reports(new Fault.RepeatedPage(), "MaxResults=1", "NextToken=" + token))
                .isEqualTo(first);
        assertThat(new SignedRequest(emulator, "ListMetaEntityDefs", "PageSize=1", "PageNumber=2")
                        .reply()
                        .findValuesAsText("Name"))
                .containsExactly("report");
    }

    @Test
    void countsMayComeAsDecimals() throws Exception {
        assertThat(reports(new Fault.DecimalCounts()).toString())
                .contains("\"MaxResults\":10.0,", "\"TotalCount\":1.0,");
        assertThat(new SignedRequest(emulator, "ListMetaEntityDefs").send().body())
                .contains("\"PageNumber\":1.0,", "\"PageSize\":10.0,", "\"TotalCount\":1.0,");
    }

    @Test
    void aTablesParametersMayComeAsText() throws Exception {
        createLake();
        create(
                "custom_lake-table",
                "tuned",
                "parentMetaEntityId=" + DATABASE,
                "columns=[{'name':'id','type':'INT'}]",
                "technicalMetadata.parameters={'a':'1'}");
        emulator.faults(call -> Optional.of(new Fault.ParametersAsText()));
        JsonNode tuned = new SignedRequest(emulator, "GetTable", "Id=custom_lake-table:prod::sales::tuned")
                .asGet()
                .reply();
        assertThat(tuned.at("/Table/TechnicalMetadata/Parameters").textValue()).isEqualTo("{\"a\":\"1\"}");
        assertThat(new SignedRequest(emulator, "GetTable", "Id=" + TABLE)
                        .asGet()
                        .reply()
                        .at("/Table/TechnicalMetadata"))
                .isEqualTo(json("{}"));
        emulator.console().addDataSource(7, "lake", "dlf");
        JsonNode sources = new SignedRequest(emulator, "ListDataSources", "ProjectId=7")
                .asGet()
                .reply();
        assertThat(sources.findValue("ConnectionProperties").textValue()).startsWith("{\"envType\":");
    }

    private JsonNode reports(Fault fault, String... paging) throws Exception {
        emulator.faults(call -> Optional.of(fault));
        String[] pairs = Stream.concat(Stream.of("EntityType=custom_entity-report"), Stream.of(paging))
                .toArray(String[]::new);
        return new SignedRequest(emulator, "ListMetaEntities", pairs).reply().get("PagingInfo");
    }

    private SignedRequest update(Fault fault) throws Exception {
        emulator.faults(call -> call.isWrite() ? Optional.of(fault) : Optional.empty());
        return new SignedRequest(emulator, "UpdateMetaEntity", DAILY, "Comment=New");
    }

    private boolean applied() {
        return call("GetMetaEntity", DAILY).get("MetaEntity").has("Comment");
    }

    private boolean visible() throws Exception {
        return new SignedRequest(emulator, "GetMetaEntity", DAILY)
                .reply()
                .get("MetaEntity")
                .has("Comment");
    }
}
