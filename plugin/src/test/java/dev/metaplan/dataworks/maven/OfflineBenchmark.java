package dev.metaplan.dataworks.maven;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times the goals that call no service. */
class OfflineBenchmark extends Benchmark {
    private static final int SMALL_SIZE = 50;
    private static final Pattern MODULE_TIME = Pattern.compile("SUCCESS \\[ *([0-9.]+) s]");

    @Test
    void verify() throws IOException {
        for (int tables : Stream.concat(Stream.of(SMALL_SIZE), SIZES.stream()).toList()) {
            UserProject project = estate("verify", tables, URI.create("http://127.0.0.1:1"), 5);
            assertThat(changeOneFile(project).mvn("clean", "verify", cache("warm")))
                    .contains("0 errors, 0 warnings", "Diff: 1 to update");
            Command warm = () -> changeOneFile(project).mvn("--offline", "clean", "verify", cache("warm"));
            double[] seconds = medians(
                    tables > PEER_SIZE ? 3 : tables > SMALL_SIZE ? 7 : 15,
                    () -> project.mvn("--offline", "clean", "verify", "-Ddataworks.skip"),
                    warm,
                    () -> verifyCold(project));
            figure(
                    "`mvn clean verify`, %,d tables".formatted(tables),
                    "%.1f s with skip; %.1f s with a warm cache, ratio %.2f; %.1f s with an empty one, ratio %.2f"
                            .formatted(
                                    seconds[0],
                                    seconds[1],
                                    seconds[1] / seconds[0],
                                    seconds[2],
                                    seconds[2] / seconds[0]));
            double save = secondsPerSave(project, cache("warm"), () -> changeOneFile(project));
            figure(
                    "A save under `watch`, %,d tables".formatted(tables),
                    "%.0f ms, %.0f times as fast as a cold verify".formatted(1000 * save, seconds[2] / save));
            if (tables == PEER_SIZE) {
                compareWithPeers(project, warm);
                project.write(".mvn/jvm.config", "-XX:TieredStopAtLevel=1");
                double[] flagged = medians(
                        3,
                        () -> project.mvn("--offline", "clean", "verify", "-Ddataworks.skip"),
                        warm,
                        () -> verifyCold(project));
                figure(
                        "The same tables with the jvm.config of `init`",
                        "%.1f s with skip; %.1f s with a warm cache; %.1f s with an empty one"
                                .formatted(flagged[0], flagged[1], flagged[2]));
            }
        }
    }

    private void compareWithPeers(UserProject project, Command verify) throws IOException {
        if (isInstalled("check-jsonschema")) {
            Path schema = Files.writeString(
                    folder.resolve("minimal.json"), "{\"type\": \"object\", \"required\": [\"kind\", \"name\"]}");
            Function<String, Command> check = file -> () -> project.run(Stream.concat(
                            Stream.of("check-jsonschema", "--schemafile", file),
                            IntStream.range(0, PEER_SIZE)
                                    .mapToObj(i -> "src/main/dataworks/" + GeneratedEstate.fileOf(i)))
                    .toList());
            double[] seconds = medians(3, verify, check.apply(schema.toString()));
            double ours = medians(1, check.apply("target/dataworks/dataworks.schema.json"))[0];
            figure(
                    "check-jsonschema on the same tables",
                    "%.1f s with a minimal schema, %.1f times as long as a warm verify; %.1f s with our schema, %.1f times"
                            .formatted(seconds[1], seconds[1] / seconds[0], ours, ours / seconds[0]));
        }
        if (isInstalled("tofu")) {
            var module = new UserProject(folder.resolve("tofu"));
            for (int i = 0; i < PEER_SIZE; i++) {
                String columns = IntStream.range(0, 20)
                        .mapToObj("{ name = \"column_%d\", type = \"BIGINT\", comment = \"A column\" }"::formatted)
                        .collect(joining(",\n"));
                module.write(
                        "t" + i + ".tf",
                        "resource \"terraform_data\" \"t%d\" {\n  input = [\n%s\n]\n}\n".formatted(i, columns));
            }
            figure(
                    "`tofu plan`, 5,000 `terraform_data` resources",
                    "%.1f s"
                            .formatted(medians(
                                    1, () -> module.run(List.of("tofu", "plan", "-no-color", "-input=false")))[0]));
        }
    }

    private static boolean isInstalled(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }

    @Test
    void policy() throws IOException {
        List<UserProject> projects = new ArrayList<>();
        for (boolean withPolicy : List.of(false, true)) {
            UserProject project = GeneratedEstate.classified(
                            estate("policy" + withPolicy, PEER_SIZE, URI.create("http://127.0.0.1:1"), 5),
                            PEER_SIZE,
                            withPolicy)
                    .edit(GeneratedEstate.fileOf(0), "Table 0", "Edited");
            assertThat(project.mvn("clean", "verify")).contains("0 errors, 0 warnings", "Diff: 1 to update");
            projects.add(project);
        }
        String[] verify = {"--offline", "clean", "verify", "-Ddataworks.cacheDirectory=none"};
        double[] seconds = medians(
                5, () -> projects.get(0).mvn(verify), () -> projects.get(1).mvn(verify));
        figure(
                "A policy, at 5,000 tables with a classified column each and 100 jobs",
                "%.1f s without; %.1f s with; %.0f%% more"
                        .formatted(seconds[0], seconds[1], 100 * (seconds[1] / seconds[0] - 1)));
    }

    @Test
    void shards() throws IOException {
        UserProject declared = GeneratedEstate.shards(folder.resolve("declared"), true);
        UserProject files = GeneratedEstate.shards(folder.resolve("files"), false);
        assertThat(List.of(declared.mvn("clean", "verify"), files.mvn("clean", "verify")))
                .allMatch(log -> log.contains("Diff: 512 to update"));
        double[] seconds = medians(5, () -> verifyCold(declared), () -> verifyCold(files));
        figure(
                "Verify 512 shards of 44 columns, all changed",
                "%.1f s from one declaration; %.1f s from 512 files".formatted(seconds[0], seconds[1]));
    }

    @Test
    void dictionary() throws IOException {
        UserProject project = estate("dictionary", PEER_SIZE, URI.create("http://127.0.0.1:1"), 5);
        double[] seconds = medians(
                1,
                () -> assertThat(project.mvn("dataworks:export", "-Ddataworks.to=d.xlsx"))
                        .contains("Wrote 105000 rows"),
                () -> assertThat(project.mvn("dataworks:import", "-Ddataworks.from=d.xlsx", "-Ddataworks.update"))
                        .contains("105000 unchanged"),
                () -> project.mvn("dataworks:export", "-Ddataworks.to=d.csv"),
                () -> assertThat(project.write("d.csv", project.read("d.csv").replace(",Column ", ",Field "))
                                .mvn("dataworks:import", "-Ddataworks.from=d.csv", "-Ddataworks.update"))
                        .contains("100000 applied"));
        figure(
                "A dictionary of 105,000 rows, in 512 MB",
                "xlsx: export %.1f s, import with no edit %.1f s; CSV: export %.1f s, import with 100,000 edits %.1f s"
                        .formatted(seconds[0], seconds[1], seconds[2], seconds[3]));
    }

    /** Ten modules on the same files build one after another, so the later ones show what is left when Java has warmed up. */
    @ParameterizedTest
    @ValueSource(ints = {SMALL_SIZE, PEER_SIZE})
    void warmJvm(int tables) throws IOException {
        UserProject project = changeOneFile(
                        GeneratedEstate.asModules(estate("warm", tables, URI.create("http://127.0.0.1:1"), 5), 10))
                .variable("MAVEN_OPTS", "-Xmx2g");
        project.mvn("clean", "verify", cache("warm"));
        for (boolean cached : List.of(true, false)) {
            double[] seconds = MODULE_TIME
                    .matcher(project.mvn(
                            "--offline", "clean", "verify", cached ? cache("warm") : "-Ddataworks.cacheDirectory=none"))
                    .results()
                    .mapToDouble(time -> Double.parseDouble(time.group(1)))
                    .toArray();
            figure(
                    "Ten modules of %,d tables in one JVM, %s".formatted(tables, cached ? "cached" : "no cache"),
                    "the first %.2f s; the median of the last five %.2f s"
                            .formatted(
                                    seconds[0],
                                    Arrays.stream(seconds, 5, 10).sorted().toArray()[2]));
        }
    }
}
