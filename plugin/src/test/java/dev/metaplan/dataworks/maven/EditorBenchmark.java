package dev.metaplan.dataworks.maven;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.finding.Position;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.Test;

/** Times the language server as an editor sees it, in a process of 512 MB. It runs with {@link Benchmark}, and adds to its figures. */
class EditorBenchmark extends Benchmark {
    private static final int EDITS = Integer.getInteger("benchmark.edits", 2000);
    private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 3);
    private static final String TABLE = "src/main/dataworks/" + GeneratedEstate.fileOf(0);
    private static final String SCRIPT = GeneratedWarehouse.fileOf(500);

    private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
    private TextDocumentService server;
    private UserProject project;
    private int version;

    /** All of the client that the server needs here. */
    public final class Listener {
        @JsonNotification("textDocument/publishDiagnostics")
        public void publish(PublishDiagnosticsParams findings) {
            published.add(findings);
        }
    }

    @Test
    void editor() throws Exception {
        // The warehouse brings 1,100 tables of its own.
        project = GeneratedEstate.write(folder, 3900, URI.create("http://127.0.0.1:1"), 5)
                .variable("MAVEN_OPTS", "-Xmx512m");
        String settings = project.read("src/main/dataworks/dataworks.yaml");
        GeneratedWarehouse.write(
                1000, (path, text) -> project.write(path, path.endsWith("/dataworks.yaml") ? settings + text : text));
        project.commit().mvn("dataworks:editor", "clean");
        double cold = medians(
                ROUNDS,
                () -> assertThat(project.mvn("--offline", "dataworks:validate", "-Ddataworks.cacheDirectory=none"))
                        .contains("0 errors, 0 warnings"))[0];
        var launcher = new ProcessBuilder(
                        folder.resolve(".dataworks/language-server").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        launcher.environment().put("JDK_JAVA_OPTIONS", "-Xmx512m " + System.getProperty("benchmark.flags", ""));
        Process process = launcher.start();
        try {
            var connection = Launcher.createLauncher(
                    new Listener(), LanguageServer.class, process.getInputStream(), process.getOutputStream());
            var unused = connection.startListening();
            connection.getRemoteProxy().initialize(new InitializeParams()).join();
            connection.getRemoteProxy().initialized(new InitializedParams());
            server = connection.getRemoteProxy().getTextDocumentService();
            for (String path : List.of(TABLE, SCRIPT)) {
                server.didOpen(new DidOpenTextDocumentParams(
                        new TextDocumentItem(id(path).getUri(), "", ++version, project.read(path))));
            }
            measure(cold, process);
        } finally {
            process.destroy();
        }
    }

    private void measure(double cold, Process process) throws IOException {
        String table = project.read(TABLE);
        String script = project.read(SCRIPT);
        Position column = Position.startOf(SCRIPT)
                .over(script.substring(0, script.indexOf("d.metric") + 2))
                .end();
        var cursor = new org.eclipse.lsp4j.Position(column.line() - 1, column.column() - 1);
        // No two edits are alike, and each has a mistake. Each question is the first after an edit.
        Command[] round = {
            () -> edit(TABLE, table + "mistake_" + version + ": 1\n"),
            () -> assertThat(server.completion(new CompletionParams(id(TABLE), new org.eclipse.lsp4j.Position(3, 0)))
                            .join()
                            .getRight()
                            .getItems())
                    .isNotEmpty(),
            () -> edit(SCRIPT, script.replace("COUNT(*) > 1", "mistake > " + version)),
            () -> assertThat(server.completion(new CompletionParams(id(SCRIPT), cursor))
                            .join()
                            .getRight()
                            .getItems())
                    .hasSize(17),
            () -> assertThat(server.hover(new HoverParams(id(SCRIPT), cursor))
                            .join()
                            .getContents()
                            .getRight()
                            .getValue())
                    .contains("Downstream")
        };
        medians(50, round);
        double before = megabytes(process);
        double[] seconds = medians(EDITS / 2, round);
        double after = megabytes(process);
        figure(
                "An edit's findings in an editor, 5,000 tables and 1,000 scripts",
                "a table %.0f ms, a script %.0f ms; %.0f and %.0f times as fast as a cold validate of %.1f s"
                        .formatted(1000 * seconds[0], 1000 * seconds[2], cold / seconds[0], cold / seconds[2], cold));
        figure(
                "Completion and hover there",
                "in YAML %.0f ms, in SQL %.0f ms; hover %.0f ms"
                        .formatted(1000 * seconds[1], 1000 * seconds[3], 1000 * seconds[4]));
        figure(
                "The server's memory in use, of 512 MB",
                "%.1f MB; %.1f MB after %,d more edits".formatted(before, after, EDITS));
        assertThat(after).isLessThan(1.05 * before);
    }

    private TextDocumentIdentifier id(String path) {
        return new TextDocumentIdentifier(folder.resolve(path).toUri().toString());
    }

    private void edit(String path, String text) throws IOException {
        server.didChange(new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(id(path).getUri(), ++version),
                List.of(new TextDocumentContentChangeEvent(text))));
        try {
            PublishDiagnosticsParams findings;
            do {
                findings = requireNonNull(published.poll(5, TimeUnit.MINUTES), "The server does not answer");
            } while (!Objects.equals(findings.getVersion(), version));
            assertThat(findings.getDiagnostics()).hasSize(1);
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    /** The histogram collects the garbage first, and ends with the total. */
    private double megabytes(Process process) throws IOException {
        String histogram = project.run(List.of(
                        System.getProperty("java.home") + "/bin/jcmd",
                        String.valueOf(process.pid()),
                        "GC.class_histogram"))
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1e6;
    }
}
