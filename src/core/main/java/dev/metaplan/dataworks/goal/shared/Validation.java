package dev.metaplan.dataworks.goal.shared;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.EditorSchema;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.exchange.report.FindingsReport;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.remote.git.WorkTrees;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Loads and checks the files, as every goal that reads them does first. */
public record Validation(Invocation invocation) {

    /** Checks every declared environment, and {@code local} too if that is the target. */
    public Project run(String target) {
        return run(workingFiles(), target);
    }

    /** For a goal that helps to mend what the conventions find, such as missing comments. Only other mistakes stop it. */
    public Project readable() {
        List<SourceFile> files = workingFiles();
        Project project = invocation.workspace().loadPast(invocation.sources(), files, Environment.LOCAL);
        List<Finding> errors = project.findings().stream()
                .filter(finding -> finding.rule().isFixed())
                .toList();
        if (!errors.isEmpty()) {
            FindingsConsole.print(errors, project.allFiles(), invocation.log());
            throw new Failure("The files have " + count(errors.size(), "error") + ". Mend that first.");
        }
        return project;
    }

    /** The project file, for goals that must work while resources have mistakes. */
    public Settings settings() {
        var findings = new Findings();
        List<SourceFile> files = invocation.workspace().files(invocation.sources());
        Settings settings = Workspace.settings(invocation.sources(), files, findings);
        List<Finding> standing = settings.graded(findings.list());
        long errors = standing.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .count();
        if (errors > 0) {
            FindingsConsole.print(standing, files, invocation.log());
            throw new Failure(SourceDirectory.PROJECT_FILE + " has " + count(errors, "error") + ". See above.");
        }
        return settings;
    }

    public List<SourceFile> workingFiles() {
        return existing(invocation.workspace().files(invocation.sources()));
    }

    public List<SourceFile> workingFiles(Function<SourceDirectory, List<SourceFile>> onDisk) {
        return existing(invocation.workspace().files(invocation.sources(), onDisk));
    }

    private List<SourceFile> existing(List<SourceFile> files) {
        if (files.isEmpty() && !invocation.sources().exists()) {
            invocation.discardFindings();
            throw new Failure("The source directory " + invocation.sources().label()
                    + " does not exist. Create it with dataworks:init, or set dataworks.sourceDirectory.");
        }
        return files;
    }

    public Project run(List<SourceFile> files, String target) {
        Project project = invocation.workspace().load(invocation.sources(), files, target);
        if (invocation.workspace().isFirstReportOf(project)) {
            report(project);
        }
        if (!project.passes()) {
            long errors = project.number(Severity.ERROR);
            throw new Failure("Validation found "
                    + (errors > 0
                            ? count(errors, "error")
                            : count(project.number(Severity.WARNING), "warning")
                                    + ", and the project fails on warnings")
                    + ". See above, or " + invocation.shown("findings.json") + ".");
        } else if (!target.isEmpty()) {
            project.settings().target(target);
        }
        return project;
    }

    private void report(Project project) {
        Path base = invocation.project().toAbsolutePath().normalize();
        Path root = WorkTrees.around(base).orElse(base);
        String prefix = root.equals(base) ? "" : SourceDirectory.slashes(root.relativize(base)) + "/";
        var report = new FindingsReport(project.findings(), path -> prefix + path);
        invocation.writeReport("findings.json", Json.pretty(report.json()));
        invocation.writeReport("findings.sarif", Json.pretty(report.sarif()));
        invocation.writeReport("gl-code-quality.json", Json.pretty(report.codeQuality()));
        EditorSchema.texts().forEach(invocation::writeReport);
        FindingsConsole.print(project.findings(), project.allFiles(), invocation.log());
        if ("true".equals(invocation.variables().get("GITHUB_ACTIONS"))) {
            invocation.log().raw(project.passes() ? Severity.INFO : Severity.ERROR, report.workflowCommands());
        }
        Set<Address> addresses = project.estates().values().stream()
                .flatMap(estate -> estate.all().stream())
                .map(Resource::address)
                .collect(toSet());
        invocation.info("Checked " + count(addresses.size(), "resource") + " in "
                + count(project.files().size(), "file") + " for "
                + String.join(", ", project.estates().keySet()) + ": "
                + count(project.number(Severity.ERROR), "error") + ", "
                + count(project.number(Severity.WARNING), "warning") + ".");
    }
}
