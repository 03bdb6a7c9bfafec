package dev.metaplan.dataworks.maven;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts the calls of deploys to the emulator, and times them. */
class DeployBenchmark extends Benchmark {
    @Test
    void calls() throws IOException {
        for (int tables : Stream.concat(Stream.of(200), SIZES.stream()).toList()) {
            try (Emulator emulator = account(0, Duration.ZERO)) {
                UserProject project = estate("calls", tables, emulator.endpoint(), UNLIMITED);
                project.mvn("clean");
                project.mvn(DEPLOY);
                long batches = emulator.calls().stream()
                        .filter(call -> call.action().equals("BatchCreateMetaEntities")
                                && call.body().toString().contains("custom_lake-table"))
                        .count();
                String first = "first %,d calls, with %,d batches of tables"
                        .formatted(emulator.calls().size(), batches);
                String unchanged = deploy(project, emulator);
                if (tables >= PEER_SIZE) {
                    double[] seconds = medians(3, () -> verifyCold(changeOneFile(project)), () -> {
                        project.git("restore", "src/main/dataworks/" + GeneratedEstate.fileOf(0));
                        project.mvn(DEPLOY);
                    });
                    figure(
                            "A deploy with nothing changed, %,d tables".formatted(tables),
                            "%.1f s; a cold verify %.1f s; ratio %.2f"
                                    .formatted(seconds[1], seconds[0], seconds[1] / seconds[0]));
                }
                String edited = deploy(
                        project.edit(GeneratedEstate.fileOf(0), "Table 0", "Edited")
                                .commit(),
                        emulator);
                figure(
                        "Deploys, %,d tables".formatted(tables),
                        first + "; unchanged " + unchanged + "; one comment " + edited);
            }
        }
    }

    private static String deploy(UserProject project, Emulator emulator) throws IOException {
        emulator.clearCalls();
        double seconds = medians(1, () -> project.mvn(DEPLOY))[0];
        return "%d calls in %.1f s".formatted(emulator.calls().size(), seconds);
    }

    @Test
    void smallHeap() throws IOException {
        int tables = Collections.max(SIZES);
        try (Emulator emulator = Emulator.start(
                Settings.of(UserProject.KEY_ID, UserProject.KEY_SECRET).withRecordCalls(false))) {
            emulator.console().addDataSource(10001, "shop_mysql", "mysql");
            emulator.console().addDataSource(10001, "dw_holo", "hologres");
            UserProject project =
                    estate("heap", tables, emulator.endpoint(), UNLIMITED).variable("MAVEN_OPTS", "-Xmx512m");
            double[] seconds = medians(
                    1,
                    () -> assertThat(changeOneFile(project).mvn("verify", cache("heap")))
                            .contains("Diff: 1 to update"),
                    () -> assertThat(project.commit().mvn("dataworks:plan", "-Ddataworks.env=prod"))
                            .contains(" to create"),
                    () -> assertThat(project.mvn(DEPLOY)).contains(" applied, 0 failed"),
                    () -> assertThat(changeOneFile(project).commit().mvn(DEPLOY))
                            .contains("Deploy: 1 applied"));
            figure(
                    "%,d tables in 512 MB".formatted(tables),
                    "verify %.0f s; first plan %.0f s; first deploy %.0f s; a deploy of one edit %.0f s"
                            .formatted(seconds[0], seconds[1], seconds[2], seconds[3]));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "columnLineage", "columnLineage columnValues", "columnLineage columnValues oldLineage"})
    void replacement(String notInConsole) throws IOException {
        try (Emulator emulator = account(0, Duration.ZERO)) {
            UserProject project = GeneratedEstate.wideTable(folder, emulator.endpoint(), notInConsole);
            project.mvn(DEPLOY);
            project.edit("all.yaml", "columns:\n", "columns:\n  - {name: added, type: INT}\n")
                    .commit();
            emulator.clearCalls();
            project.mvn(DEPLOY);
            figure(
                    "Add a column to 44, with `notInConsole` for: "
                            + (notInConsole.isEmpty() ? "nothing" : notInConsole),
                    emulator.calls().size() + " calls: "
                            + emulator.calls().stream()
                                    .collect(groupingBy(call -> call.action(), TreeMap::new, counting())));
        }
    }

    /** Throttled calls must not count, so the calls that the work takes are counted in a run with no limit. */
    @Test
    void pace() throws IOException {
        for (int rate : List.of(5, 50)) {
            int tables = rate * 20;
            int needed;
            try (Emulator emulator = account(0, Duration.ZERO)) {
                estate("count", tables, emulator.endpoint(), UNLIMITED).mvn(DEPLOY);
                needed = emulator.calls().size();
            }
            try (Emulator emulator = account(rate, Duration.ofMillis(100))) {
                List<Long> arrivals = new ArrayList<>();
                emulator.faults(call -> {
                    arrivals.add(System.nanoTime());
                    return Optional.empty();
                });
                estate("pace", tables, emulator.endpoint(), rate).mvn(DEPLOY);
                double seconds = (arrivals.get(arrivals.size() - 1) - arrivals.get(0)) / 1e9;
                figure(
                        "Pace at %d calls a second, 100 ms latency".formatted(rate),
                        "%.0f%% of the limit: %,d calls in %.1f s, and %d more throttled"
                                .formatted(
                                        100 * (needed - 1) / seconds / rate,
                                        needed,
                                        seconds,
                                        arrivals.size() - needed));
            }
        }
    }
}
