package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.eclipse.jgit.util.FileUtils;

/** The promise of validation: what passes it can be deployed, and then there is nothing left to do. */
class DeployablePropertiesTest {
    // The promise must also hold for a team that lets values without effect pass.
    private static final String LENIENT =
            "conventions: {severity: {ignored-value: warning, stray-placeholder: warning}}\n";

    @Provide
    Arbitrary<String> projects() {
        return Arbitraries.randomValue(RandomProject::yaml);
    }

    @Property(tries = 20, seed = "20240518", maxDiscardRatio = 1, shrinking = ShrinkingMode.OFF)
    void aProjectThatValidatesDeploysAndThenPlansEmpty(@ForAll("projects") String yaml) throws IOException {
        Assume.that(Sources.load(List.of(SourceFile.of("all.yaml", yaml), SourceFile.of("dataworks.yaml", LENIENT)))
                .passes());

        Path root = Files.createTempDirectory("project");
        try (Emulator emulator = Playground.startEmulator()) {
            emulator.console().addNativeTable("maxcompute-table:::dw::orders", List.of("id"));
            new JobSpec(Sources.load("all.yaml", yaml)
                            .estate("local")
                            .all("job")
                            .get(0)
                            .spec())
                    .dataSources()
                    .forEach((name, type) -> emulator.console()
                            .addDataSource(Playground.WORKSPACE, name, type.toLowerCase(Locale.ROOT)));
            var project = new Playground(root)
                    .variable("KEY", "made-up-key")
                    .write("dataworks.yaml", Playground.projectFile(emulator) + LENIENT)
                    .write("all.yaml", yaml);

            Throwable failure = catchThrowable(() -> project.release(""));

            assertThat(failure).as(project::log).isNull();
            assertThat(project.changes("deploy.json")).hasSize(10).allMatch(change -> change.endsWith(" applied"));
            assertThat(project.refreshedPlan("prod")).as(project.log()).isEmpty();
        } finally {
            FileUtils.delete(root.toFile(), FileUtils.RECURSIVE);
        }
    }
}
