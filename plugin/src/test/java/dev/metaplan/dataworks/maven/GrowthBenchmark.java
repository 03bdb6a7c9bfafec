package dev.metaplan.dataworks.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Emulator;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails if a case grows faster than its input. */
class GrowthBenchmark extends Benchmark {
    /** Ten times the input may take twelve times as long, over start-up. */
    @ParameterizedTest
    @EnumSource(GrowthCase.class)
    void growth(GrowthCase sort) throws IOException {
        double small = secondsOverStartUp(sort, 1);
        double large = secondsOverStartUp(sort, 10);
        figure(
                sort.title(),
                "%.1f s over start-up; %.1f s at ten times the size; ratio %.1f"
                        .formatted(small, large, large / small));
        assertThat(large / small).isLessThanOrEqualTo(12);
    }

    private double secondsOverStartUp(GrowthCase sort, int times) throws IOException {
        try (Emulator emulator = account(0, Duration.ZERO)) {
            UserProject project = sort.write(folder.resolve("growth" + times), times, emulator.endpoint())
                    .variable("MAVEN_OPTS", "-Xmx512m");
            project.mvn("verify", "-Ddataworks.skip");
            Command skipped = () -> project.mvn("--offline", "verify", "-Ddataworks.skip");
            if (sort == GrowthCase.WIDE_TABLE) {
                project.mvn(DEPLOY);
                sort.change(project).commit();
                double[] seconds = medians(
                        1, skipped, () -> assertThat(project.mvn(DEPLOY)).contains("1 applied"));
                return seconds[1] - seconds[0];
            }
            sort.change(project);
            double[] seconds = medians(
                    3,
                    skipped,
                    sort == GrowthCase.MISSING_ENDS
                            ? () -> assertThat(project.mvnFails("--offline", "verify", cache("empty" + ++edits)))
                                    .contains("unknown-reference")
                            : () -> assertThat(project.mvn("--offline", "verify", cache("empty" + ++edits)))
                                    .contains("0 errors, 0 warnings")
                                    .containsPattern("Diff: \\d"));
            return seconds[1] - seconds[0];
        }
    }
}
