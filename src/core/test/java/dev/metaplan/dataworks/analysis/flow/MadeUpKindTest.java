package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.analysis.flow.Estates.PII;
import static dev.metaplan.dataworks.analysis.flow.Estates.address;
import static dev.metaplan.dataworks.analysis.flow.Estates.database;
import static dev.metaplan.dataworks.analysis.flow.Estates.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.goal.DriftGoal;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.HasEdges;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A kind that moves data and is not deployed needs one class and one entry in {@link Kinds}. The entry is made in a copy of that
 * file, which only a class loader of this test sees.
 */
public class MadeUpKindTest {
    private static final String TABLES = PII
            + database("shop")
            + database("kafka_out")
            + table("shop.users", "id", "phone=P3")
            + table("kafka_out.calls", "id", "number");
    private static final String PHONE = address("shop.users.phone");
    private static final String NUMBER = address("kafka_out.calls.number");
    private static final String PIPE = "- kind: Pipe\n  name: calls\n  from: " + PHONE + "\n  to: " + NUMBER + "\n";

    private static ClassLoader withPipes;

    /** The made-up kind. */
    public static final class PipeKind extends Kind implements HasEdges {
        public PipeKind() {
            super(
                    "Pipe",
                    "pipe",
                    "Copies a column.",
                    Kind.resource(
                            Field.identity("name", Text.ANY, "Its name."),
                            Field.required("from", Text.ANY, "What it reads."),
                            Field.required("to", Text.ANY, "What it writes.")),
                    List.of("name"),
                    Capability.MOVES_DATA);
        }

        @Override
        public List<Edge> edges(Resource pipe, Estate estate) {
            Node from = pipe.spec().get("from");
            return List.of(new Edge(
                    pipe.address(),
                    from.at(),
                    Asset.of(from.text(), estate),
                    Asset.of(pipe.spec().text("to"), estate)));
        }
    }

    @BeforeAll
    static void register(@TempDir Path classes) throws IOException {
        String source =
                Files.readString(Path.of("main/java", Kinds.class.getName().replace('.', '/') + ".java"));
        Path copy = Files.writeString(
                classes.resolve("Kinds.java"),
                source.replace("new JobKind()", "new JobKind(), new " + PipeKind.class.getCanonicalName() + "()"));
        String[] arguments = {
            "-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), copy.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        withPipes = new OwnCopies(Files.readAllBytes(classes.resolve("Kinds.class")));
    }

    @ParameterizedTest
    @ValueSource(classes = {InImpact.class, InThePolicy.class, InTheDiff.class, NeverDeployed.class})
    @SuppressWarnings("unchecked")
    void itTakesPart(Class<?> story, @TempDir Path folder) throws ReflectiveOperationException {
        ((Consumer<Path>) withPipes.loadClass(story.getName()).getConstructor().newInstance()).accept(folder);
        assertThat(Kinds.names()).as("what other tests see").doesNotContain("Pipe");
    }

    private static Playground project(Path folder) {
        return new Playground(folder).write("tables.yaml", TABLES).write("pipe.yaml", PIPE);
    }

    public static final class InImpact implements Consumer<Path> {
        @Override
        public void accept(Path folder) {
            Playground project = project(folder);
            new ImpactGoal(project.invocation(), false).run("", PHONE);
            assertThat(project.json("impact.json").get("downstream").findValuesAsText("address"))
                    .containsExactly("pipe/calls", NUMBER);
            new ImpactGoal(project.invocation(), false).run("", NUMBER);
            assertThat(project.json("impact.json").get("upstream").findValuesAsText("address"))
                    .containsExactly("pipe/calls", PHONE);
        }
    }

    public static final class InThePolicy implements Consumer<Path> {
        @Override
        public void accept(Path folder) {
            Playground project = project(folder)
                    .write("dataworks.yaml", "conventions: {flows: [{columnsWith: {pii: [P3]}, never: [kafka_*]}]}");
            assertThat(project.findings())
                    .filteredOn(finding -> finding.severity() != Severity.INFO)
                    .singleElement()
                    .satisfies(finding -> {
                        assertThat(finding.rule()).isEqualTo(Rule.FORBIDDEN_FLOW);
                        assertThat(finding.message())
                                .endsWith(PHONE + " -> pipe/calls (src/main/dataworks/pipe.yaml:3) -> " + NUMBER);
                        assertThat(finding.at().toString()).endsWith("pipe.yaml:[3,9]");
                    });
        }
    }

    public static final class InTheDiff implements Consumer<Path> {
        @Override
        public void accept(Path folder) {
            Playground project = project(folder).delete("pipe.yaml").commit().write("pipe.yaml", PIPE);
            assertThat(onlyChange(project, "create").get("exposure").get(0).asText())
                    .isEqualTo("'" + PHONE + "' (pii P3) starts to reach 'kafka_out.calls'.");
            assertThat(project.report("diff.md")).contains("flowchart", "shop.users", "kafka_out.calls");

            project.commit().delete("pipe.yaml");
            assertThat(onlyChange(project, "delete").path("missingConsent")).isEmpty();
            assertThat(project.report("diff.md")).contains("no longer");
        }

        private static JsonNode onlyChange(Playground project, String action) {
            project.diff("", "");
            JsonNode report = project.json("diff.json");
            assertThat(report.get("changes")).isEmpty();
            assertThat(report.get("external").findValuesAsText("address")).containsExactly("pipe/calls");
            assertThat(report.get("external").get(0).get("action").asText()).isEqualTo(action);
            return report.get("external").get(0);
        }
    }

    public static final class NeverDeployed implements Consumer<Path> {
        @Override
        public void accept(Path folder) {
            try (Emulator emulator = Playground.startEmulator()) {
                Playground project = project(folder)
                        .write("dataworks.yaml", Playground.projectFile(emulator))
                        .commit();
                project.release("");
                assertThat(project.report("deploy.json"))
                        .contains("custom-attribute/pii")
                        .doesNotContain("pipe/");
                assertThat(project.refreshedPlan("prod")).isEmpty();
                new DriftGoal(project.invocation()).run("prod", "", true, false);
                assertThat(project.changes("drift.json")).isEmpty();
            }
        }
    }

    /** Loads the project's classes a second time, with another registry among them. */
    private static final class OwnCopies extends ClassLoader {
        private final byte[] registry;

        OwnCopies(byte[] registry) {
            super(MadeUpKindTest.class.getClassLoader());
            this.registry = registry;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("dev.metaplan.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] code = name.equals(Kinds.class.getName()) ? registry : file.readAllBytes();
                return defineClass(name, code, 0, code.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
