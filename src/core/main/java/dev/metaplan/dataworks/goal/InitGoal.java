package dev.metaplan.dataworks.goal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.analysis.load.EditorSchema;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code init}: a small project to start from. It overwrites nothing. */
public record InitGoal(Path folder, Log log) {
    private static final String SOURCES = "src/main/dataworks";
    // Beside the source directory, where any JSON file would be read as a resource.
    private static final String SCHEMAS = ".dataworks/";

    // A build is over before the optimising compiler has earned what it costs.
    private static final String JVM_FLAGS = "-XX:TieredStopAtLevel=1";

    public InitGoal {
        folder = folder.toAbsolutePath().normalize();
    }

    public void run(String pluginVersion) {
        boolean hasResources = SourceDirectory.of(folder, Path.of(SOURCES)).read().stream()
                .anyMatch(file -> !file.path().equals(SOURCES + "/" + SourceDirectory.PROJECT_FILE));
        write(
                "pom.xml",
                template("pom.xml").replace("@name@", artifactId()).replace("@version@", pluginVersion),
                "It needs dev.metaplan:dataworks-maven-plugin:" + pluginVersion
                        + ", with the dataworks packaging or with its goals bound.");
        write(".gitignore", "/target/\n", "It should ignore target/.");
        write(SOURCES + "/" + SourceDirectory.PROJECT_FILE, template("dataworks.yaml"), "");
        if (hasResources) {
            log.info("Skipped the example: " + SOURCES + " has resources already.");
        } else {
            write(SOURCES + "/example.yaml", template("example.yaml"), "");
        }
        new TreeMap<>(EditorSchema.texts())
                .forEach((name, schema) -> write(SCHEMAS + name, schema, "To renew it, delete it and run init again."));
        String wiring = "It should map " + SOURCES + " to the schemas in " + SCHEMAS + ".";
        write(".vscode/settings.json", template("vscode-settings.json"), wiring);
        write(".idea/jsonSchemas.xml", template("intellij-schemas.xml"), wiring);
        write(".vscode/tasks.json", template("vscode-tasks.json"), "It can have a task that runs dataworks:watch.");
        // Maven takes the nearest .mvn folder, so a new one would hide that of a larger build.
        if (Stream.iterate(folder.getParent(), Objects::nonNull, Path::getParent)
                .anyMatch(
                        above -> Files.isDirectory(above.resolve(".mvn")) && Files.exists(above.resolve("pom.xml")))) {
            log.info("Skipped .mvn/jvm.config, as a build above this folder has a .mvn. " + JVM_FLAGS
                    + " makes short builds faster.");
        } else {
            write(".mvn/jvm.config", JVM_FLAGS + "\n", JVM_FLAGS + " makes short builds faster.");
        }
        log.info("Next: mvn verify checks the files, and mvn deploy deploys them to the emulator.");
    }

    /** It also names the ledger's branch, so it keeps to what both allow. */
    private String artifactId() {
        String name = Objects.toString(folder.getFileName(), "")
                .replaceAll("[^A-Za-z0-9_]+", "-")
                .replaceAll("^[-_]+|-$", "");
        return name.isEmpty() ? "metadata" : name;
    }

    private void write(String name, String text, String adviceIfPresent) {
        Path file = folder.resolve(name);
        try {
            var writer = new SourceWriter(
                    new SourceDirectory(Files.exists(folder) ? folder : Files.createDirectories(folder), ""));
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                log.info(("Skipped " + name + ", which exists. " + adviceIfPresent).strip());
            } else if (writer.isInside(file)) {
                writer.create(name, text);
                log.info("Wrote " + name);
            } else {
                log.warn("Skipped " + name + ", because a symbolic link on its path leaves the project.");
            }
        } catch (IOException e) {
            throw new Failure("Cannot write " + file + ": " + e, e);
        }
    }

    private static String template(String name) {
        try (InputStream stream = requireNonNull(InitGoal.class.getResourceAsStream("init/" + name))) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
