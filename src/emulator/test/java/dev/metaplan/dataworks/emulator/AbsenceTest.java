package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AbsenceTest extends EmulatorFixture {

    @ParameterizedTest
    @CsvSource({
        "GET, GetTable, Id=" + TABLE,
        "GET, GetDatabase, Id=" + DATABASE,
        "GET, GetColumn, Id=" + COLUMN,
        "GET, ListColumns, TableId=" + TABLE,
        "GET, GetDIJob, Id=1",
        "GET, DeleteDIAlarmRule, Id=1",
        "POST, GetCustomAttribute, Id=custom-attribute:steward",
        "POST, DeleteLineageRelationship, Id=r1"
    })
    void everyActionReportsAbsenceAsTold(String method, String action, String parameter) throws Exception {
        emulator.reportAbsence(400, "1234", "Gone.");
        assertThat(answer(method, action, parameter, 400)).isEqualTo(json("{'Code':'1234','Message':'Gone.'}"));
        emulator.reportAbsence(200, "5678", "Away.");
        assertThat(answer(method, action, parameter, 200))
                .isEqualTo(json("{'Success':false,'HttpStatusCode':200,'ErrorCode':'5678','ErrorMessage':'Away.'}"));
        assertThat(find(action, parameter)).isEmpty();
    }

    @Test
    void anItemOfABatchTakesOnlyTheMessage() throws Exception {
        emulator.reportAbsence(400, "1234", "Gone.");
        assertThat(answer("POST", "BatchDeleteMetaEntities", "Ids=" + TABLE, 200)
                        .findValuesAsText("ErrorMessage"))
                .containsExactly("Gone.");
    }

    @Test
    void otherRepliesStayAsTheyAre() throws Exception {
        createLake();
        emulator.reportAbsence(400, "1234", "Gone.");
        assertThat(new SignedRequest(emulator, "GetColumn", "Id=" + COLUMN)
                        .asGet()
                        .outcome())
                .isEqualTo("200");
        assertThat(new SignedRequest(emulator, "GetMetaEntity").outcome()).isEqualTo("400 MissingId");
        assertThat(new SignedRequest(emulator, "GetMood").outcome()).isEqualTo("404 InvalidAction.NotFound");
    }

    @Test
    void refusesAStatusThatCannotCarryAFailure() {
        assertThatIllegalArgumentException().isThrownBy(() -> emulator.reportAbsence(204, "1234", "Gone."));
    }

    private ObjectNode answer(String method, String action, String parameter, int status) throws Exception {
        SignedRequest request = new SignedRequest(emulator, action, parameter);
        request.method = method;
        HttpResponse<String> response = request.send();
        assertThat(response.statusCode()).isEqualTo(status);
        return ((ObjectNode) json(response.body())).without("RequestId");
    }
}
