package dev.metaplan.dataworks.analysis.validation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Extreme input gets an answer, or a finding that names a limit, in a small heap. */
@Tag("slow")
class LimitsTest {
    private static final String TYPE = "- {kind: EntityType, name: report, displayName: Report}\n";

    /** Validates each folder that it is given, in a JVM of its own. */
    public static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] folders) {
            for (String folder : folders) {
                try {
                    new Playground(Path.of(folder)).validate();
                } catch (Failure e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    private record Input(String file, String text, String variables, String finding) {}

    private static String laughs(int levels, String first, String use) {
        return "  v0: " + first + "\n"
                + IntStream.range(1, levels)
                        .mapToObj(level -> "  v%d: &v%1$d [%s]\n"
                                .formatted(level, (use.replace("#", "" + (level - 1)) + ", ").repeat(10)))
                        .collect(joining());
    }

    private static List<Input> inputs() {
        String entity = "- {kind: Entity, type: report, name: r, comment: \"x${var.big}\"}\n";
        String many = "- {kind: Entity, type: report, name: 'r${each.a}_${each.b}', comment: x, forEach: {#}}\n";
        return List.of(
                new Input(
                        "a.yaml",
                        TYPE + many.replace("#", "a: 0..999999999, b: 0..999999999"),
                        "",
                        "limit of 100000 resources"),
                new Input(
                        "a.yaml",
                        TYPE + many.replace("#", "a: 1..300, b: 1..200").repeat(200),
                        "",
                        "limit of 100000 resources"),
                new Input(
                        "a.yaml",
                        TYPE
                                + many.replace("#", "a: 1..300, b: 1..300")
                                        .replace("comment: x", "comment: [" + "x, ".repeat(200) + "]"),
                        "",
                        "limit of 10000000 values"),
                new Input(
                        "a.yaml",
                        TYPE
                                + many.replace("#", "a: 1..300, b: 1..300")
                                        .replace("comment: x", "comment: '${each.a}" + "x".repeat(100_000) + "'"),
                        "",
                        "limit of 200000000 characters"),
                new Input("a.yaml", "# padding\n".repeat(1_700_000), "", "limit of 16 MB"),
                new Input("a.yaml", "[".repeat(100_000), "", "limit of 64 levels"),
                new Input("a.json", "{\"a\":".repeat(100_000), "", "limit of 64 levels"),
                new Input("a.yaml", "a: " + "x".repeat(500_001), "", "limit of 500000 characters"),
                new Input("a.yaml", laughs(12, "&v0 ha", "*v#"), "", "limit of 1000000 values"),
                new Input("a.yaml", laughs(5, "&v0 " + "x".repeat(100_000), "*v#"), "", "limit of 33554432 characters"),
                new Input(
                        "a.yaml",
                        laughs(5, "&v0 {? " + "x".repeat(100_000) + " : 1}", "*v#"),
                        "",
                        "limit of 33554432 characters"),
                new Input("a.json", "[" + "{\"a\":1},".repeat(1_000_000) + "1]", "", "limit of 1000000 values"),
                new Input("a.json", "{" + "\"a\":1,".repeat(1_500_000) + "\"b\":1}", "", "limit of 1000000 values"),
                new Input(
                        "a.yaml",
                        TYPE + entity.replace("\"x${var.big}", "\"${var.v7}"),
                        "vars:\n" + laughs(8, "ha", "\"${var.v#}\""),
                        "Variables expand past the limit"),
                new Input(
                        "a.yaml",
                        TYPE + entity.repeat(2000),
                        "vars:\n  end: z\n  big: " + "x".repeat(200_000) + "${var.end}\n",
                        "Variables expand past the limit"),
                new Input(
                        "a.yaml",
                        TYPE.replace("report", "a".repeat(60)),
                        "conventions: {names: {EntityType: \"(.*a){25}b\"}}",
                        "limit of 1 s"),
                new Input(
                        "a.yaml",
                        TYPE,
                        "conventions: {names: {EntityType: \".*" + "(|)".repeat(40) + "x\"}}",
                        "limit of 1 s"),
                new Input(
                        "a.yaml",
                        TYPE,
                        "conventions: {names: {EntityType: \".*" + "()?".repeat(40) + "x\"}}",
                        "limit of 1 s"),
                new Input(
                        "a.yaml",
                        TYPE + entity.replace("x$", "$"),
                        "vars:\n  v0: '" + "\\".repeat(400_000) + "'\n  big: '[\"${var.v6}\"]'\n"
                                + IntStream.range(1, 7)
                                        .mapToObj(level -> "  v" + level + ": '[\"${var.v" + (level - 1) + "}\"]'\n")
                                        .collect(joining()),
                        "Variables expand past the limit"),
                new Input(
                        "a.yaml",
                        TYPE + entity.replace("x$", "$").repeat(100),
                        "vars:\n  end: z\n  big: '[" + "[],".repeat(100_000) + "\"${var.end}\"]'",
                        "Variables expand past the limit"),
                new Input("a.yaml", "#\n".repeat(7_500_000) + "kind: Tabel", "", "no kind 'Tabel'"),
                new Input("a.yaml", "# 说明\n".repeat(1_700_000) + "a: [\n---\n" + TYPE, "", "Invalid YAML"),
                new Input("a.yaml", "a: [\n---\n".repeat(40) + "#\n".repeat(7_500_000), "", "Invalid YAML"),
                new Input(
                        "a.yaml", ("#" + "x".repeat(400_000) + "\n").repeat(38) + "kind: Tabel", "", "no kind 'Tabel'"),
                new Input("a.json", "//\n".repeat(5_000_000) + "{\"kind\": \"Tabel\"}", "", "no kind 'Tabel'"));
    }

    @Test
    void eachInputPastALimitGetsItsFinding(@TempDir Path root) throws Exception {
        List<Input> inputs = inputs();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName()));
        List<Playground> projects = new ArrayList<>();
        for (Input input : inputs) {
            var project = new Playground(root.resolve("project" + projects.size()))
                    .write(input.file(), input.text())
                    .write("dataworks.yaml", input.variables());
            projects.add(project);
            command.add(project.root().toString());
        }

        Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);

        assertThat(java.waitFor()).as(output).isZero();
        for (int i = 0; i < inputs.size(); i++) {
            String expected = inputs.get(i).finding();
            assertThat(projects.get(i)
                            .json("findings.json")
                            .get("findings")
                            .valueStream()
                            .map(finding -> finding.get("message").asText()))
                    .as("input %d", i)
                    .filteredOn(message -> message.contains(expected))
                    .hasSize(inputs.get(i).text().startsWith("a: [\n") ? 40 : 1);
        }
    }

    @Test
    void inputJustWithinTheLimitsIsRead() {
        assertThat(ParsedFile.of(SourceFile.of("a.yaml", "[".repeat(64) + "]".repeat(64)))
                        .findings())
                .isEmpty();
        assertThat(ParsedFile.of(SourceFile.of("a.json", "[1]" + " ".repeat(16 * 1024 * 1024 - 3)))
                        .findings())
                .isEmpty();
        assertThat(ParsedFile.of(SourceFile.of("a.yaml", "- &a {b: c}\n" + "- *a\n".repeat(5000)))
                        .findings())
                .isEmpty();
    }
}
