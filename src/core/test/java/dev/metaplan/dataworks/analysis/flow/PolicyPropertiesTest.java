package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The flow policy against what really moves in a {@link World}. */
class PolicyPropertiesTest {
    private static final int WORLDS = Integer.getInteger("worlds", 300);
    private static final String POLICY = "conventions: {flows: [{columnsWith: {grade: [P4]}, never: [kafka_*]}]}";

    private static List<Finding> findings(World world) {
        List<Finding> findings = new Workspace()
                .load(
                        new SourceDirectory(Path.of(""), ""),
                        List.of(SourceFile.of("dataworks.yaml", POLICY), SourceFile.of("a.yaml", world.files())),
                        "")
                .findings();
        assertThat(findings)
                .as(world.files())
                .noneMatch(finding -> finding.rule().isFixed());
        return findings;
    }

    private static Set<String> blamed(List<Finding> findings, Rule rule) {
        return findings.stream()
                .filter(finding -> finding.rule() == rule && finding.severity() == Severity.ERROR)
                .map(Finding::address)
                .collect(toSet());
    }

    private static Set<String> lastOf(Set<List<String>> leaks) {
        return leaks.stream().map(way -> way.get(way.size() - 1)).collect(toSet());
    }

    @Test
    void howeverCarelessTheFilesEveryLeakIsABreachOrUnchecked() {
        int onlyUnchecked = 0;
        int indirect = 0;
        for (int seed = 0; seed < WORLDS; seed++) {
            var world = new World(seed, seed % 2 == 0 ? 0.85 : 0.6);
            List<Finding> findings = findings(world);
            Set<String> breaches = blamed(findings, Rule.FORBIDDEN_FLOW);
            Set<String> unchecked = blamed(findings, Rule.UNCHECKED_FLOW);
            for (List<String> way : world.leaks()) {
                indirect += way.size() > 1 ? 1 : 0;
                if (!breaches.contains(way.get(way.size() - 1))) {
                    onlyUnchecked++;
                    assertThat(unchecked)
                            .as("seed %d, %s\n%s", seed, way, world.files())
                            .containsAnyElementsOf(way);
                }
            }
        }
        assertThat(List.of(onlyUnchecked, indirect)).allMatch(count -> count > WORLDS / 10);
    }

    @Test
    void withCompleteFilesTheBreachesAreExactlyTheLeaksAndNothingIsUnchecked() {
        int leaking = 0;
        for (int seed = 0; seed < WORLDS / 2; seed++) {
            var world = new World(seed, 1);
            List<Finding> findings = findings(world);
            assertThat(blamed(findings, Rule.FORBIDDEN_FLOW))
                    .as("seed %d\n%s", seed, world.files())
                    .isEqualTo(lastOf(world.leaks()));
            assertThat(findings)
                    .as("seed %d\n%s", seed, world.files())
                    .noneMatch(finding -> finding.rule() == Rule.UNCHECKED_FLOW);
            leaking += world.leaks().isEmpty() ? 0 : 1;
        }
        assertThat(leaking).isBetween(WORLDS / 10, WORLDS * 4 / 10);
    }
}
