package dev.metaplan.dataworks.exchange.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import org.junit.jupiter.api.Test;

/** Each format says where a finding ends. */
class FindingsReportTest {
    private static FindingsReport endingAt(int line, int column) {
        var findings = new Findings();
        findings.add(Rule.SYNTAX, new Position("a.yaml", 2, 3, line, column), "Broken", "Mend it.");
        return new FindingsReport(findings.list(), path -> path);
    }

    @Test
    void theFilesHaveTheEnd() {
        FindingsReport report = endingAt(4, 5);
        assertThat(report.json().toString()).contains("\"line\":2,\"column\":3,\"endLine\":4,\"endColumn\":5");
        assertThat(report.sarif().toString())
                .contains("\"startLine\":2,\"startColumn\":3,\"endLine\":4,\"endColumn\":5");
        assertThat(report.codeQuality().toString()).contains("\"begin\":2,\"end\":4");
    }

    @Test
    void anAnnotationHasColumnsOnlyWithinOneLine() {
        assertThat(endingAt(2, 9).workflowCommands())
                .containsExactly(
                        "::error file=a.yaml,line=2,endLine=2,col=3,endColumn=9,title=syntax::Broken. Mend it.");
        assertThat(endingAt(4, 5).workflowCommands())
                .containsExactly("::error file=a.yaml,line=2,endLine=4,title=syntax::Broken. Mend it.");
    }
}
