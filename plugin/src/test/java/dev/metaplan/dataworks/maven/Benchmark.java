package dev.metaplan.dataworks.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Settings;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.remote.api.Timing;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the benchmarks share. They time whole processes and write the figures to target/benchmark.md, and are no part of the
 * tests. docs/performance.md says how to run them.
 */
abstract class Benchmark {
    static final List<Integer> SIZES = Pattern.compile(",")
            .splitAsStream(System.getProperty("benchmark.sizes", "500,5000,50000"))
            .map(Integer::valueOf)
            .toList();
    static final int PEER_SIZE = 5000;
    static final int UNLIMITED = 100_000;
    static final String[] DEPLOY = {"--offline", "dataworks:deploy", "-Ddataworks.env=prod"};
    private static final List<String> FIGURES = new ArrayList<>();

    @TempDir
    Path folder;

    int edits;

    interface Command {
        void run() throws IOException;
    }

    @AfterAll
    static void save() {
        Invocation.write(
                Path.of("target/benchmark.md"), "| Measure | Result |\n|---|---|\n" + String.join("", FIGURES));
    }

    static void figure(String measure, String result) {
        String row = "| " + measure + " | " + result + " |\n";
        System.out.print(row);
        FIGURES.add(row);
    }

    /** Median seconds of each command. They take turns, so that a slow spell of the machine falls on all. */
    static double[] medians(int rounds, Command... commands) throws IOException {
        double[][] seconds = new double[commands.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < commands.length; i++) {
                long start = System.nanoTime();
                commands[i].run();
                seconds[i][round] = (System.nanoTime() - start) / 1e9;
            }
        }
        return Arrays.stream(seconds)
                .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[rounds / 2])
                .toArray();
    }

    UserProject estate(String name, int tables, URI endpoint, int callsPerSecond) throws IOException {
        return GeneratedEstate.write(folder.resolve(name + tables), tables, endpoint, callsPerSecond)
                .variable("MAVEN_OPTS", tables > PEER_SIZE ? "-Xmx2g" : "-Xmx512m");
    }

    static Emulator account(int callsPerSecond, Duration latency) {
        Emulator emulator = Emulator.start(Settings.of(UserProject.KEY_ID, UserProject.KEY_SECRET)
                .withCallsPerSecond(callsPerSecond)
                .withLatency(latency));
        emulator.console().addDataSource(10001, "shop_mysql", "mysql");
        emulator.console().addDataSource(10001, "dw_holo", "hologres");
        return emulator;
    }

    String cache(String name) {
        return "-Ddataworks.cacheDirectory=" + folder.resolve("caches").resolve(name);
    }

    /** No two edits are alike, so the cache never knows the changed file. */
    UserProject changeOneFile(UserProject project) throws IOException {
        String file = "src/main/dataworks/" + GeneratedEstate.fileOf(0);
        return project.write(file, project.read(file).replaceFirst("comment: .*", "comment: Edit " + ++edits));
    }

    void verifyCold(UserProject project) throws IOException {
        project.mvn("--offline", "clean", "verify", cache("empty" + ++edits));
    }

    /** From the write to the last line of the answer, with a pause before each as a person would make. */
    static double secondsPerSave(UserProject project, String cache, Command save) throws IOException {
        Process watch = project.startMaven("--offline", "dataworks:watch", cache);
        try (BufferedReader log = watch.inputReader(UTF_8)) {
            Command answer = () -> assertThat(log.lines()
                            .filter(line -> line.contains("Watching for changes"))
                            .findFirst()
                            .orElseThrow())
                    .contains("Passed");
            answer.run();
            return medians(21, () -> Timing.sleep(Duration.ofSeconds(1)), () -> {
                save.run();
                answer.run();
            })[1];
        } finally {
            watch.destroy();
        }
    }
}
