package dev.metaplan.dataworks.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The cache and watch, as Maven wires them. */
@Tag("slow")
class CacheAndWatchIT {
    private static final String TYPE = "{kind: EntityType, name: api, displayName: Honest}";

    @TempDir
    Path folder;

    private UserProject project() throws IOException {
        return new UserProject(folder.resolve("project")).withPom().write("src/main/dataworks/a.yaml", TYPE);
    }

    @Test
    void diffReadsTheCacheAndAPlanOrDeployOfTheSameBuildDoesNot() throws IOException {
        UserProject project = project();
        project.git("init");
        String cache = "-Ddataworks.cacheDirectory=" + folder.resolve("cache");
        project.mvn("clean", "verify", cache);
        forge(folder.resolve("cache").toFile().listFiles()[0].toPath());

        project.mvn("clean", "verify", "dataworks:plan", "dataworks:deploy", cache);
        assertThat(project.read("target/dataworks/diff.json")).contains("Forged");
        assertThat(List.of(project.read("target/dataworks/plan.json"), project.read("target/dataworks/deploy.json")))
                .allMatch(report -> report.contains("Honest") && !report.contains("Forged"));

        project.mvn("verify", "-Ddataworks.cacheDirectory=none");
        assertThat(project.read("target/dataworks/diff.json")).contains("Honest");
        assertThat(folder.resolve("project/none")).doesNotExist();
    }

    @Test
    void aFileThatAnotherPluginWritesAfterValidateIsSeenByTheLaterGoals() throws IOException {
        UserProject project = project().write("generated/b.yaml", "kind: Tabel");
        project.write("pom.xml", project.read("pom.xml").replace("</plugins>", """
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
          <executions><execution>
            <phase>generate-resources</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <outputDirectory>src/main/dataworks</outputDirectory>
              <resources><resource><directory>generated</directory></resource></resources>
            </configuration>
          </execution></executions>
        </plugin></plugins>"""));

        assertThat(project.mvnFails("verify")).containsSubsequence("0 errors", ":package", "There is no kind 'Tabel'");
    }

    /** Changes a value in the pack and renews its checksum, so that reports show where their values came from. */
    private static void forge(Path pack) throws IOException {
        byte[] bytes =
                Files.readString(pack, ISO_8859_1).replace("Honest", "Forged").getBytes(ISO_8859_1);
        var sum = new CRC32();
        int content = bytes.length - Long.BYTES;
        sum.update(bytes, 0, content);
        Files.write(
                pack, ByteBuffer.wrap(bytes).putLong(content, sum.getValue()).array());
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void watchAnswersASave() throws IOException {
        UserProject project = project().commit();
        Process watch = project.startMaven("dataworks:watch");
        try (BufferedReader log = watch.inputReader(UTF_8)) {
            assertThat(log.lines().anyMatch(line -> line.contains("Diff: no changes")))
                    .isTrue();
            project.edit("a.yaml", "Honest", "Changed");
            assertThat(log.lines().anyMatch(line -> line.contains("Diff: 1 to update")))
                    .isTrue();
        } finally {
            watch.destroy();
            watch.onExit().join();
        }
    }
}
