package dev.metaplan.dataworks.goal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.analysis.module.Artifact;
import dev.metaplan.dataworks.analysis.module.ModuleSource;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.goal.shared.EditorSettings;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code editor}: writes the launchers of the language server. They name paths of this machine, so Git ignores them. */
public record EditorGoal(Invocation invocation) {
    private static final String LAUNCHER = "language-server";
    private static final String ARGUMENTS = LAUNCHER + ".args";
    // The JVM would print its warnings to standard output, where only the protocol may be.
    private static final String FLAGS =
            "-Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr -Dslf4j.internal.verbosity=ERROR";

    /** The files may have any mistake: the editor is where they are mended. */
    public void run(String environment, List<Path> classPath) {
        List<SourceFile> files = new Validation(invocation).workingFiles();
        if (!environment.isEmpty()) {
            Workspace.settings(invocation.sources(), files, new Findings()).target(environment);
        }
        Path folder = invocation.project().resolve(EditorSettings.FOLDER);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // Java reads its arguments, and a shell its script, in the system's own encoding.
        Charset system = Charset.forName(System.getProperty("native.encoding"));
        try {
            if (!new SourceWriter(new SourceDirectory(invocation.project(), "")).isInside(folder.resolve(LAUNCHER))) {
                throw new Failure(EditorSettings.FOLDER
                        + " is a symbolic link that leaves the project. Put an ordinary folder in its place.");
            }
            Files.createDirectories(folder);
            write(
                    folder.resolve(".gitignore"),
                    "# The schemas that init writes are the same on every machine.\n*\n!*.schema.json\n",
                    UTF_8);
            var settings = new EditorSettings(
                    invocation.sources(),
                    environment,
                    invocation.workspace().neighbours().dependencies());
            write(folder.resolve(EditorSettings.FILE), settings.text(), UTF_8);
            for (ModuleSource module : settings.dependencies()) {
                if (module instanceof ModuleSource.Packaged packaged) {
                    unpack(packaged, settings.folderOf(packaged));
                }
            }
            // In a file, as cmd.exe takes no line of this length.
            String jars = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
            write(
                    folder.resolve(ARGUMENTS),
                    FLAGS + "\n-cp \"" + jars.replaceAll("[\\\\\"]", "\\\\$0")
                            + "\"\ndev.metaplan.dataworks.lsp.Main\n",
                    system);
            write(
                    folder.resolve(LAUNCHER),
                    "#!/bin/sh\nhere=$(dirname \"$0\")\nexec '%s' \"@$here/%s\" \"$here/%s\"\n"
                            .formatted(java.replace("'", "'\\''"), ARGUMENTS, EditorSettings.FILE),
                    system);
            write(
                    folder.resolve(LAUNCHER + ".cmd"),
                    "@\"" + java.replace("%", "%%") + "\" \"@%~dp0" + ARGUMENTS + "\" \"%~dp0" + EditorSettings.FILE
                            + "\"\r\n",
                    system);
            if (!folder.resolve(LAUNCHER).toFile().setExecutable(true)) {
                invocation.warn(
                        "This disk cannot mark " + LAUNCHER + " as a program. Let the editor start it with sh.");
            }
        } catch (IOException e) {
            throw new Failure("Cannot write to " + folder + ": " + e, e);
        }
        invocation.info("Wrote " + EditorSettings.FOLDER + "/" + LAUNCHER + " and " + LAUNCHER
                + ".cmd. Run this goal again after a change of the POM.");
    }

    /** So that an editor can open a declaration. A file that would lie outside the folder is left out. */
    private void unpack(ModuleSource.Packaged module, Path folder) throws IOException {
        var project = new SourceWriter(new SourceDirectory(invocation.project(), ""));
        for (SourceFile file : Artifact.read(module).files()) {
            Path copy = folder.resolve(file.path().substring(module.id().length() + 1))
                    .normalize();
            if (copy.startsWith(folder.normalize()) && project.isInside(copy)) {
                Files.createDirectories(requireNonNull(copy.getParent()));
                write(copy, file.text(), UTF_8);
            }
        }
    }

    /** A link that has the file's name is replaced, and not followed. */
    private static void write(Path file, String text, Charset charset) throws IOException {
        Files.deleteIfExists(file);
        Files.write(file, text.getBytes(charset));
    }
}
