package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Severity;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Findings where people look: the console, and the formats of CI systems. */
class ReportsTest {
    private static final String FILE = "my lake/a,b.yaml";
    private static final String MISTAKE = "{kind: EntityType, name: report, displayName: 报表😀, descripton: x}\n";
    private static final String WARNING =
            "{kind: CustomAttribute, name: a, displayName: A, type: TEXT, entityTypes: [hms-tabel]}\n";

    @TempDir
    Path root;

    private static Playground failing(Playground project) {
        assertThatThrownBy(project::validate).isInstanceOf(Failure.class).hasMessageStartingWith("Validation found 1 ");
        return project;
    }

    private static JsonNode json(String text) {
        return Playground.io(() -> new ObjectMapper().readTree(text));
    }

    /** A project in a subfolder of its repository. */
    private Playground nested() {
        dev.metaplan.dataworks.testing.Git.init(root);
        return new Playground(root.resolve("catalog")).write(FILE, MISTAKE);
    }

    @Test
    void theConsoleShowsTheLineWithACaretUnderTheMistake() {
        assertThat(failing(new Playground(root).write("a.yaml", "\uFEFF# types\r\n" + MISTAKE))
                        .log())
                .isEqualTo("""
                [ERROR] src/main/dataworks/a.yaml:[2,52] 'descripton' is not a key of 'EntityType' [unknown-key]
                [ERROR]     {kind: EntityType, name: report, displayName: 报表😀, descripton: x}
                [ERROR]     %s^
                [ERROR]     Did you mean 'description'?
                [INFO] Checked 1 resource in 1 file for local: 1 error, 0 warnings.""".formatted(" ".repeat(54)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.yaml", "a.json"})
    void aLongLineIsCutAroundTheCaret(String file) {
        String text =
                "{\"kind\": \"EntityType\", \"name\": \"a\", \"displayName\": \"😀😀\", \"description\": \"%s\", \"oops\": \"%1$s\"}"
                        .formatted("x".repeat(500));
        List<String> lines =
                failing(new Playground(root).write(file, text)).log().lines().toList();
        assertThat(lines.get(1)).hasSizeLessThan(130);
        assertThat(lines.get(1).substring(lines.get(2).indexOf('^'))).startsWith("\"oops\"");
    }

    private static int endColumn(Playground project) {
        return failing(project)
                .json("findings.json")
                .at("/findings/0/endColumn")
                .asInt();
    }

    @Test
    void findingsJsonHasPathsFromTheProject() {
        assertThat(failing(nested()).json("findings.json")).isEqualTo(json("""
                {"formatVersion": 1, "findings": [{"rule": "unknown-key", "severity": "error",
                  "message": "'descripton' is not a key of 'EntityType'", "hint": "Did you mean 'description'?",
                  "address": "entity-type/report", "file": "src/main/dataworks/my lake/a,b.yaml", "line": 1, "column": 52,
                  "endLine": 1, "endColumn": %d}]}
                """.formatted(endColumn(nested()))));
    }

    @Test
    void sarifMeetsTheOasisSchema() {
        Schema oasis = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json"));
        JsonNode sarif = failing(nested().write("b.yaml", WARNING)).json("findings.sarif");
        assertThat(sarif.at("/runs/0/results")).hasSize(2);
        assertThat(oasis.validate(sarif)).isEmpty();
        assertThat(oasis.validate(json(sarif.toString().replace("\"warning\"", "\"doubt\""))))
                .isNotEmpty();
    }

    @Test
    void sarifHasUrisFromTheRepository() {
        JsonNode sarif = failing(nested()).json("findings.sarif");
        assertThat(sarif.get("version").asText()).isEqualTo("2.1.0");
        assertThat(sarif.at("/runs/0/tool/driver/rules/0/id").asText()).isEqualTo("unknown-key");
        assertThat(sarif.at("/runs/0/results")).isEqualTo(json("""
                [{"ruleId": "unknown-key", "level": "error",
                  "message": {"text": "'descripton' is not a key of 'EntityType'. Did you mean 'description'?"},
                  "locations": [{"physicalLocation": {
                    "artifactLocation": {"uri": "catalog/src/main/dataworks/my%%20lake/a%%2Cb.yaml"},
                    "region": {"startLine": 1, "startColumn": 52, "endLine": 1, "endColumn": %d}}}]}]
                """.formatted(endColumn(nested()))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            t_[0-9]\\d; t_[0-9]\\d
            {0}; {{0}}
            a[1] [here](3); a[1] \\[here\\](3)
            [here\\](3); \\[here\\\\\\](3)
            """)
    void sarifEscapesOnlyWhatWouldBeALinkOrAPlaceholder(String text, String written) {
        JsonNode sarif = failing(new Playground(root).write("a.yaml", "kind: '" + text + "'"))
                .json("findings.sarif");
        assertThat(sarif.at("/runs/0/results/0/message/text").asText())
                .startsWith("There is no kind '" + written + "'.");
    }

    @Test
    void codeQualityKeepsAFingerprintWhenLinesMove() {
        Playground project = nested();
        JsonNode before = failing(project).json("gl-code-quality.json").get(0);
        JsonNode after = failing(project.write(FILE, "\n" + MISTAKE).write("z.yaml", WARNING))
                .json("gl-code-quality.json");

        assertThat(after.get(0)).isEqualTo(json("""
                {"description": "'descripton' is not a key of 'EntityType'. Did you mean 'description'?",
                 "check_name": "unknown-key", "fingerprint": %s, "severity": "major",
                 "location": {"path": "catalog/src/main/dataworks/my lake/a,b.yaml", "lines": {"begin": 2, "end": 2}}}
                """.formatted(before.get("fingerprint"))));
        assertThat(after.get(1).get("severity").asText()).isEqualTo("minor");
        assertThat(after.get(1).get("fingerprint")).isNotEqualTo(before.get("fingerprint"));
    }

    @Test
    void annotatesOnlyInGitHubActionsAndKeepsTextAsText() {
        Playground project = nested().write(FILE, "kind: \"50%\\n::error::forged\"");
        assertThat(failing(project).log()).doesNotContain("::error file");
        assertThat(failing(project.variable("GITHUB_ACTIONS", "true"))
                        .log()
                        .lines()
                        .filter(line -> line.matches("(\\[\\w+] )?\\s*::.*")))
                .singleElement()
                .asString()
                .contains("::error file=catalog/src/main/dataworks/my lake/a%2Cb.yaml,line=1,endLine=1,col=7,endColumn="
                        + endColumn(project) + ",title=unknown-kind::There is no kind '50%25\\n::error::forged'. Use");
    }

    @Test
    void aWarningFailsTheBuildOnlyWhereTheProjectSaysSo() {
        var project = new Playground(root).write("a.yaml", WARNING);
        assertThat(project.validate().number(Severity.WARNING)).isOne();
        failing(project.write("dataworks.yaml", "conventions: {failOnWarnings: true}"));
    }

    @Test
    void aCleanRunEmptiesTheReports() {
        Playground project = failing(nested());
        project.edit(FILE, "descripton", "description").validate();
        assertThat(List.of(
                        project.json("findings.json").get("findings"),
                        project.json("findings.sarif").at("/runs/0/results"),
                        project.json("gl-code-quality.json")))
                .containsOnly(json("[]"));
    }
}
