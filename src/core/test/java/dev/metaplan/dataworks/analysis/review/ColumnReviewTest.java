package dev.metaplan.dataworks.analysis.review;

import static dev.metaplan.dataworks.analysis.flow.Estates.PII;
import static dev.metaplan.dataworks.analysis.flow.Estates.address;
import static dev.metaplan.dataworks.analysis.flow.Estates.database;
import static dev.metaplan.dataworks.analysis.flow.Estates.id;
import static dev.metaplan.dataworks.analysis.flow.Estates.job;
import static dev.metaplan.dataworks.analysis.flow.Estates.lineage;
import static dev.metaplan.dataworks.analysis.flow.Estates.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.finding.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a diff and the impact goal say about columns, external tables and classified data. */
class ColumnReviewTest {
    private static final String POLICY = """
            conventions:
              flows: [{columnsWith: {pii: [P3, P4]}, never: [kafka_*]}]
              require: [{addresses: [table/**], columns: phone, customAttributes: [pii]}]
            """;
    private static final String PHONE = "{name: phone, customAttributes: {pii: P3}, type: INT}";

    @TempDir
    Path folder;

    private Playground project;

    @BeforeEach
    void start() {
        project = new Playground(folder)
                .write(
                        "base.yaml",
                        PII
                                + database("shop")
                                + database("dw")
                                + table("dw.users", "id", "phone", "note")
                                + lineage("report", "dw.users.phone", "bi.calls.number"))
                .write("users.yaml", table("shop.users", "id", "phone=P3", "note"))
                .write(
                        "job.yaml",
                        job("load", "shop", "users", "dw", "")
                                .replace(
                                        "migrationType",
                                        "jobSettings: {ddlHandlingSettings: [{type: DropColumn, action: Critical}, {type: AddColumn, action: Normal}, {type: ModifyColumn, action: Ignore}]}, migrationType"))
                .commit();
    }

    private JsonNode diff(String list) {
        project.diff("", "");
        return project.json("diff.json").get(list).get(0);
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void aColumnDroppedFromAnExternalTableIsAnEntryWithItsReachAndWhatTheJobDoes() {
        project.edit("users.yaml", PHONE + ", ", "");
        JsonNode change = diff("external");
        assertThat(change.get("address").asText()).isEqualTo(address("shop.users"));
        assertThat(texts(change.get("downstream")))
                .containsExactly("job/load", address("dw.users.phone"), id("bi.calls.number"));
        assertThat(texts(change.get("risks")))
                .containsExactly("Column 'phone' is removed.", "'job/load' fails on DropColumn 'phone' (Critical).");
        assertThat(project.changes("diff.json")).isEmpty();
        assertThat(project.log()).contains("Diff: 1 external change.");
        assertThat(project.report("diff.md"))
                .contains("(external)", "**Reaches:**", "([\"report\"])")
                .doesNotContain("forces replacement", "consent");
    }

    @Test
    void eachSortOfDdlGetsTheJobsOwnAnswer() {
        project.edit("users.yaml", "{name: note, type: INT}", "{name: remark, type: INT}")
                .edit("users.yaml", "id, type: INT", "id, type: SMALLINT");
        assertThat(texts(diff("external").get("effects")))
                .containsExactly(
                        "'job/load' applies AddColumn 'remark' to its destination (Normal).",
                        "'job/load' ignores ModifyColumn 'id', so its destination stays as it is (Ignore).",
                        "If the source renames the column, 'job/load' has no setting for RenameColumn 'note' to 'remark', so the service's default decides.");
    }

    @Test
    void aChangeThatRestartsAJobPrintsTheConsentAndStillPasses() {
        project.edit("job.yaml", "requestedCu: 2", "requestedCu: 4");
        assertThat(texts(diff("changes").get("advisedConsent"))).containsExactly("restart");
        assertThat(List.of(project.log(), project.report("diff.md")))
                .allMatch(text -> text.contains("restarts it") && text.contains("- restart: job/load"));

        project.write("dataworks.yaml", "allow: [{restart: job/load}]");
        assertThat(diff("changes").has("advisedConsent")).isFalse();
        assertThat(project.log()).contains("restarts it").doesNotContain("standing consent");
    }

    @Test
    void withNoPolicyAClassifiedColumnThatReachesANewPlaceIsFlagged() {
        project.write("more.yaml", job("publish", "dw", "users", "kafka_out", ""));
        assertThat(texts(diff("changes").get("exposure")))
                .containsExactly("'" + address("shop.users.phone") + "' (pii P3) starts to reach 'kafka_out: users'.");
        assertThat(project.report("diff.md")).contains("risky", "**Classified data:**");

        project.commit()
                .write("kafka.yaml", database("kafka_out") + table("kafka_out.users", "id", "phone", "note"))
                .diff("", "");
        assertThat(project.report("diff.json"))
                .as("declaring the place is no news")
                .doesNotContain("starts to reach");

        project.commit().edit("users.yaml", PHONE, PHONE + ", " + PHONE.replace("phone", "mail"));
        assertThat(texts(diff("external").get("exposure"))).hasSize(2).allMatch(text -> text.contains("users/mail"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{pii: P3}|{pii: P1}|The classification 'pii' of 'phone' is lowered from 'P3' to 'P1'.",
                "{pii: P3}|{}|The classification 'pii' of 'phone' is removed. It was 'P3'.",
                "{pii: P3}|{pii: P4}|",
                "name: users,|name: users, customAttributes: {pii: P1},|"
            })
    void aLoweredClassificationIsARisk(String old, String replacement, String risk) {
        project.edit("users.yaml", old, replacement);
        assertThat(texts(diff("external").path("risks")))
                .isEqualTo(Stream.ofNullable(risk).toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "[P3, P4];[P4];is removed or forbids less",
                "kafka_*;kafka_a;is removed or forbids less",
                "kafka_*;kaf*;",
                "[P3, P4];[P2, P3, P4];",
                "columns: phone;columns: mobile;no longer requires 'pii' on the columns 'phone'",
                "columns: phone;columns: phone|mobile;",
                "  flows:;'  severity: {forbidden-flow: warning}\n  flows:';no longer fails the build",
                "  flows:;'  severity: {unused-waiver: off}\n  waive: [{rule: forbidden-flow, address: job/x, reason: y}]\n  flows:';is waived for 'job/x'"
            })
    void aWeakerPolicyIsFlaggedAndAStricterOneIsNot(String old, String replacement, String warning) {
        project.write("dataworks.yaml", POLICY)
                .commit()
                .write("dataworks.yaml", POLICY.replace(old, replacement.strip()))
                .diff("", "");
        assertThat(texts(project.json("diff.json").get("notes")))
                .hasSize(warning == null ? 0 : 1)
                .allMatch(note -> note.contains("weakens the policy") && note.contains(warning));
    }

    private void impact(String of) {
        new ImpactGoal(project.invocation(), false).run("", of);
    }

    @Test
    void impactGivesBothDirectionsWithPathsAndAttributes() {
        impact(id("dw.users.phone"));
        assertThat(Json.write(Json.parse(project.report("impact.json")).orElseThrow())
                        .replace('"', '\''))
                .isEqualTo(
                        "{'formatVersion':1,'of':'%s','environment':'local','downstream':[{'address':'%s','via':['lineage/report']}],'upstream':[{'address':'job/load','via':[]},{'address':'%s','via':['job/load'],'customAttributes':{'pii':'P3'}}]}"
                                .formatted(id("dw.users.phone"), id("bi.calls.number"), address("shop.users.phone")));
        assertThat(project.log()).contains(address("shop.users.phone") + " (pii: P3), via job/load");
        assertThat(project.report("impact.md")).contains("### Upstream", "```mermaid");
        assertThat(project.report("impact.md").split("\\[\"dw.users\"]", -1))
                .as("one node for a table in the middle")
                .hasSize(2);

        impact("job/load");
        assertThat(project.json("impact.json").get("downstream").findValuesAsText("address"))
                .containsExactly(address("dw.users"), id("bi.calls.number"));
    }

    @Test
    void impactAnswersDuringABreachAndNotWhenAFileCannotBeRead() {
        project.write("dataworks.yaml", POLICY)
                .write(
                        "more.yaml",
                        job("publish", "dw", "users", "kafka_out", "") + job("blind", "crm", ".*", "dw", ""));
        impact(address("shop.users.phone"));
        assertThat(project.json("impact.json").get("downstream").findValuesAsText("address"))
                .contains("job/publish", "data-source/kafka_out/users/phone");
        assertThat(project.log())
                .contains("[forbidden-flow]", "[unchecked-flow]")
                .doesNotContain("[ERROR]");

        project.write("broken.yaml", "kind: [");
        assertThatThrownBy(() -> impact(address("shop.users.phone"))).hasMessageContaining("Validation found");
    }

    @Test
    void aClassificationThatLeavesADatabaseIsFlagged() {
        String plain = project.read("base.yaml");
        project.edit("base.yaml", "name: dw,", "name: dw, customAttributes: {pii: P4},")
                .commit()
                .write("base.yaml", plain);
        assertThat(diff("external").toString())
                .contains("The classification 'pii' of the database is removed. It was 'P4'.");
    }

    @Test
    void shardsAreOneLineOfAnImpact() {
        project.write(
                        "users.yaml",
                        table("shop.t", "id").replace("name: t,", "forEach: {n: 00..63}, name: 't${each.n}',"))
                .write("job.yaml", job("load", "shop", ".*", "dw", "users"));
        impact(address("dw.users.id"));
        assertThat(project.log()).contains("column/maxcompute/main/shop/t{00..63}/id, via job/load");
        assertThat(project.json("impact.json").get("upstream")).hasSize(65);
    }

    @ParameterizedTest
    @CsvSource({
        "table/maxcompute/main/shop/user, table/maxcompute/main/shop/users",
        "column/maxcompute/main/shop/user/id, column/maxcompute/main/shop/users/id",
        "column/maxcompute/main/shop/users/phon, phone",
        "maxcompute-table:::bi::call, maxcompute-table:::bi::calls",
        "maxcompute-table:::shop::user, maxcompute-table:::shop::users",
        "job/lod, job/load"
    })
    void anUnknownAddressGetsASuggestion(String typed, String meant) {
        assertThatThrownBy(() -> impact(typed))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("Did you mean '" + meant + "'?");
    }
}
