package dev.metaplan.dataworks.exchange.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.source.Drafts;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A process is stopped while it writes. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class DraftsTest {
    @TempDir
    Path folder;

    /** Says when it is in the middle of a draft, and stays there. */
    public static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) throws IOException {
            try (var drafts = new Drafts()) {
                drafts.write(Path.of(arguments[0]), out -> {
                    out.write('x');
                    System.out.println("writing");
                    new Semaphore(0).acquireUninterruptibly();
                });
            }
        }
    }

    private Path stopWhileWriting(Consumer<Process> stop) throws IOException, InterruptedException {
        Path tables = Files.createDirectory(folder.resolve("tables"));
        Files.writeString(tables.resolve("a.yaml"), "old");
        Files.writeString(tables.resolve("mine.draft"), "notes");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        tables.resolve("a.yaml").toString())
                .start();
        try {
            assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("writing");
            assertThat(tables.toFile().list()).hasSize(3);
        } finally {
            stop.accept(process);
        }
        process.waitFor();
        assertThat(tables.resolve("a.yaml")).hasContent("old");
        return tables;
    }

    @Test
    void aRunThatIsToldToStopLeavesNoDraft() throws IOException, InterruptedException {
        assertThat(stopWhileWriting(Process::destroy).toFile().list()).containsOnly("a.yaml", "mine.draft");
    }

    @Test
    void theNextRunDeletesTheDraftOfOneThatWasKilled() throws IOException, InterruptedException {
        Path tables = stopWhileWriting(Process::destroyForcibly);
        new SourceWriter(new SourceDirectory(folder, "")).write(new Rewrite(List.of(), List.of(), List.of(), Set.of()));
        assertThat(tables.toFile().list()).containsOnly("a.yaml", "mine.draft");
    }
}
