package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A waiver covers the resources that it names, and no others. */
class WaiversTest {
    private static final String TYPE = "- {kind: EntityType, name: report, displayName: Report}\n";

    private static List<Finding> findings(String waived, String resources) {
        String settings =
                "environments: {prod: {region: cn-shanghai}}\nconventions: {waive: [{rule: suspected-secret, address: "
                        + waived + ", reason: An example}]}";
        return Sources.load(
                        List.of(SourceFile.of("dataworks.yaml", settings), SourceFile.of("a.yaml", TYPE + resources)))
                .findings();
    }

    @Test
    void resourcesThatShareALineAreWaivedOneByOne() {
        String resources =
                "- {kind: Entity, type: report, name: a, comment: &c 'mysql://me:example@h'}\n- {kind: Entity, type: report, name: b, comment: *c}";

        assertThat(findings("entity/report/a", resources))
                .extracting(Finding::address)
                .containsExactly("entity/report/b");
        assertThat(findings("entity/report/b", resources))
                .extracting(Finding::address)
                .containsExactly("entity/report/a");
    }

    @Test
    void aFindingOfALocalResourceHasItsAddress() {
        String resource =
                "- {kind: Entity, type: report, name: a, environments: [local], comment: 'mysql://me:example@h'}";

        assertThat(findings("entity/report/other", resource))
                .extracting(Finding::address)
                .contains("entity/report/a");
        assertThat(findings("entity/report/a", resource)).isEmpty();
    }
}
