package dev.metaplan.dataworks.goal.shared;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.analysis.load.OtherModules;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Upstream;
import dev.metaplan.dataworks.analysis.settings.Conventions;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that a goal follows data through, in one environment: a project with its dependencies and consumers, or every module of a build.
 *
 * @param findings those that stand
 */
public record Overview(String environment, Estate estate, Conventions conventions, List<Finding> findings) {
    // With these a job's tables cannot be worked out.
    private static final Set<Rule> SPOIL_THE_GRAPH =
            Set.of(Rule.INVALID_REGEX, Rule.UNKNOWN_RULE, Rule.UNKNOWN_RENAME_VARIABLE);

    /** It is needed most while a check fails, so only a mistake that would make the answer wrong stops it. */
    public static Project checked(Invocation invocation, String environmentName) {
        var validation = new Validation(invocation);
        List<SourceFile> files = validation.workingFiles();
        Project project = invocation.workspace().load(invocation.sources(), files, environmentName);
        if (project.passes() || project.findings().stream().anyMatch(Overview::spoilsTheGraph)) {
            validation.run(files, environmentName);
        } else {
            warn(project.findings(), project.allFiles(), invocation);
        }
        return project;
    }

    /** With {@code wholeBuild}, of all the modules of the build, if any has sources. */
    public static Overview of(Invocation invocation, String environmentName, boolean wholeBuild) {
        return wholeBuild && !invocation.workspace().neighbours().build().isEmpty()
                ? ofBuild(invocation, environmentName)
                : ofProject(invocation, environmentName);
    }

    private static Overview ofProject(Invocation invocation, String environmentName) {
        Project project = checked(invocation, environmentName);
        String environment = project.settings().targetOrCatalog(environmentName).name();
        var others = new OtherModules(invocation.workspace(), invocation.sources());
        List<Upstream.Loaded> consumers = others.consumers(project.settings().consumers(), project);
        return new Overview(
                environment,
                others.joined(project.estate(environment), environment, consumers),
                conventions(project.settings().conventions(), consumers),
                project.findings());
    }

    private static Overview ofBuild(Invocation invocation, String environmentName) {
        var others = new OtherModules(invocation.workspace(), invocation.sources());
        List<Upstream.Loaded> modules = others.build();
        List<Finding> findings = modules.stream()
                .flatMap(module -> module.project().findings().stream())
                .distinct()
                .toList();
        List<SourceFile> files = modules.stream()
                .flatMap(module -> module.project().allFiles().stream())
                .collect(toMap(SourceFile::path, file -> file, (first, second) -> first))
                .values()
                .stream()
                .toList();
        List<Finding> spoiling =
                findings.stream().filter(Overview::spoilsTheGraph).toList();
        if (!spoiling.isEmpty()) {
            FindingsConsole.print(spoiling, files, invocation.log());
            throw new Failure("The modules have " + count(spoiling.size(), "error")
                    + " that would make the answer wrong. Mend that first.");
        }
        warn(findings, files, invocation);
        Settings choosing = modules.stream()
                .map(module -> module.project().settings())
                .max(Comparator.comparing((Settings settings) ->
                                settings.find(environmentName).isPresent())
                        .thenComparing(settings -> !settings.environments().isEmpty()))
                .orElseThrow();
        String environment = choosing.targetOrCatalog(environmentName).name();
        for (Upstream.Loaded module : modules) {
            if (module.project().estateFor(environment).isEmpty()) {
                invocation.warn(module.files().coordinates() + " has no environment " + quote(environment)
                        + ", and is left out.");
            }
        }
        return new Overview(
                environment,
                others.joined(Estate.of(List.of()), environment, modules),
                conventions(Conventions.NONE, modules),
                findings);
    }

    private static Conventions conventions(Conventions own, List<Upstream.Loaded> modules) {
        Set<String> seen = new HashSet<>();
        return own.inheriting(Stream.concat(
                        own.inherited().stream(),
                        modules.stream()
                                .map(module -> module.project().settings().conventions())
                                .flatMap(theirs ->
                                        Stream.concat(Stream.of(theirs.declared()), theirs.inherited().stream())))
                .filter(declared -> seen.add(declared.at().file()) && !declared.equals(own.declared()))
                .toList());
    }

    private static void warn(List<Finding> findings, List<SourceFile> files, Invocation invocation) {
        FindingsConsole.print(
                findings.stream()
                        .map(finding ->
                                finding.severity() == Severity.ERROR ? finding.withSeverity(Severity.WARNING) : finding)
                        .toList(),
                files,
                invocation.log());
    }

    private static boolean spoilsTheGraph(Finding finding) {
        return finding.severity() == Severity.ERROR
                && finding.rule() != Rule.UNKNOWN_POLICY_TERM
                && (finding.rule().isFixed() || SPOIL_THE_GRAPH.contains(finding.rule()));
    }
}
