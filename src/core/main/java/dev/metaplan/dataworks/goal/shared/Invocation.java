package dev.metaplan.dataworks.goal.shared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.exchange.report.ConsoleReport;
import dev.metaplan.dataworks.exchange.report.JsonReport;
import dev.metaplan.dataworks.exchange.report.MarkdownReport;
import dev.metaplan.dataworks.exchange.report.Report;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What every goal is given.
 *
 * @param project the folder that paths in reports are relative to
 * @param output the folder for reports, {@code target/dataworks}
 * @param name the artifactId
 * @param variables the process's environment
 * @param workspace shared by the goals of one build
 */
public record Invocation(
        Path project,
        SourceDirectory sources,
        Path output,
        String name,
        Map<String, String> variables,
        Log log,
        Workspace workspace,
        BuildSettings settings,
        Timing timing,
        Function<Client.Setup, Client> clients) {

    public Invocation {
        log = log.masking();
    }

    /** The working files, whatever mistakes they have. */
    public Project load(String target) {
        return workspace.load(sources, workspace.files(sources), target);
    }

    public Invocation withLog(Log other) {
        return new Invocation(project, sources, output, name, variables, other, workspace, settings, timing, clients);
    }

    public void info(String line) {
        log.info(line);
    }

    /** What it quotes cannot break the line. */
    public void warn(String text) {
        log.warn(Wording.oneLine(text));
    }

    /** Writes one report file. */
    public interface Output {
        void writeTo(Path file) throws IOException;
    }

    public void writeReport(String file, String content) {
        write(output.resolve(file), content);
    }

    public void writeReport(String file, Output content) {
        write(output.resolve(file), content);
    }

    public static void write(Path file, String content) {
        write(file, made -> Files.write(made, content.getBytes(UTF_8)));
    }

    private static void write(Path file, Output content) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            content.writeTo(file);
        } catch (IOException e) {
            throw new Failure("Cannot write " + file + ": " + e, e);
        }
    }

    /** Removes an earlier run's reports, so that a run which fails early leaves none that could pass for its own. */
    public void discardReports(String goal) {
        Stream.of(".json", ".md", ".yaml", ".xlsx").forEach(extension -> discard(goal + extension));
    }

    /** The same for the reports of validation, which most goals begin with. */
    public void discardFindings() {
        Stream.of("findings.json", "findings.sarif", "gl-code-quality.json").forEach(this::discard);
    }

    public void discard(String reportFile) {
        try {
            Files.deleteIfExists(output.resolve(reportFile));
        } catch (IOException e) {
            throw new Failure("Cannot replace the reports in " + output + ": " + e, e);
        }
    }

    /** Writes a report as JSON and shows it. */
    public void publish(Report report) {
        writeReport(report.goal() + ".json", file -> JsonReport.write(report, file));
        ConsoleReport.print(report, log);
    }

    /** Writes a report as Markdown, which also goes to the job summary in GitHub Actions. */
    public void publishMarkdown(Report report, int limit) {
        String markdown = MarkdownReport.of(report, limit);
        writeReport(report.goal() + ".md", markdown);
        String summary = variables.getOrDefault("GITHUB_STEP_SUMMARY", "");
        try {
            if (!summary.isEmpty()) {
                Files.write(Path.of(summary), (markdown + "\n").getBytes(UTF_8), CREATE, APPEND);
            }
        } catch (IOException e) {
            log.warn("Cannot append to the job summary: " + e);
        }
    }

    public String shown(String reportFile) {
        return SourceDirectory.slashes(
                project.toAbsolutePath().relativize(output.toAbsolutePath().resolve(reportFile)));
    }

    /** The environment holds secrets. */
    @Override
    public String toString() {
        return name;
    }
}
