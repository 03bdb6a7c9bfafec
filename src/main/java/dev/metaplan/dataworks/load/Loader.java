package dev.metaplan.dataworks.load;

import dev.metaplan.dataworks.document.ParsedFile;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.finding.Finding;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.model.Environment;
import dev.metaplan.dataworks.model.Estate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Loads projects. It remembers files by their bytes, so the goals of a build and the two sides of a diff parse each once. */
public final class Loader {
    private record Request(List<SourceFile> files, boolean withLocal, boolean thorough) {}

    private final Map<SourceFile, DeclaredFile> declared = new ConcurrentHashMap<>();
    private final Map<Request, Project> loaded = new HashMap<>();
    private final Map<List<String>, LinkedKinds> beginnings = new HashMap<>();
    private final DraftCache drafts = new DraftCache();
    private final Set<Project> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The project file alone. */
    public static Settings settings(SourceDirectory directory, List<SourceFile> files, Findings findings) {
        ParsedFile parsed =
                projectFile(directory, files).map(ParsedFile::of).orElse(new ParsedFile(List.of(), List.of(), ""));
        return ProjectFile.read(parsed, findings);
    }

    private static Optional<SourceFile> projectFile(SourceDirectory directory, List<SourceFile> files) {
        return files.stream().filter(file -> isProjectFile(directory, file)).findFirst();
    }

    private static boolean isProjectFile(SourceDirectory directory, SourceFile file) {
        return file.path().equals(directory.pathOf(SourceDirectory.PROJECT_FILE));
    }

    /** Loads every declared environment, and {@code local} as well if that is the target. */
    public Project load(SourceDirectory directory, List<SourceFile> files, String target) {
        return load(directory, new Request(files, target.equals(Environment.LOCAL), true));
    }

    /** Loads a past state, which needs to be understood but not to meet today's conventions. */
    public Project loadPast(SourceDirectory directory, List<SourceFile> files, String target) {
        return load(directory, new Request(files, target.equals(Environment.LOCAL), false));
    }

    /** True once for each loaded project, so that the goals of one build show its findings once. */
    public synchronized boolean isFirstReportOf(Project project) {
        return reported.add(project);
    }

    private synchronized Project load(SourceDirectory directory, Request request) {
        return loaded.computeIfAbsent(request, any -> read(directory, request));
    }

    private Project read(SourceDirectory directory, Request request) {
        var findings = new Findings();
        Settings settings = settings(directory, request.files(), findings);
        Stream.concat(settings.environments().stream(), Stream.of(settings.local()))
                .forEach(environment -> SecretChecks.checkVariables(environment.vars(), findings));
        List<String> unread = new ArrayList<>();
        List<Finding> onlyLocal = new ArrayList<>();
        Map<Kind, List<Declaration>> declarations = new HashMap<>();
        for (DeclaredFile file : request.files().parallelStream()
                .filter(file -> !isProjectFile(directory, file))
                .map(this::declare)
                .toList()) {
            findings.addAll(file.findings());
            unread.addAll(file.unread());
            for (Declaration declaration : file.declarations()) {
                declarations
                        .computeIfAbsent(declaration.kind(), any -> new ArrayList<>())
                        .add(declaration);
                if (!ProjectFile.checkEnvironments(declaration.environments(), settings, findings)) {
                    unread.add(declaration.text());
                }
                if (settings.checked().stream().noneMatch(declaration::existsIn)) {
                    declaration.fixed().ifPresent(draft -> onlyLocal.addAll(draft.findings()));
                }
            }
        }
        LinkedKinds first = beginnings.computeIfAbsent(unread, LinkedKinds::first);
        Optional<SourceFile> projectFile = projectFile(directory, request.files());
        Function<Environment, Linker> linker =
                environment -> new Linker(environment, settings, drafts.in(environment, settings, projectFile));
        Map<String, Linker.Linked> linked = new LinkedHashMap<>();
        Stream.concat(settings.checked().stream(), request.withLocal() ? Stream.of(settings.local()) : Stream.empty())
                .forEach(environment -> linked.computeIfAbsent(
                        environment.name(),
                        name -> linker.apply(environment).link(declarations, first, request.thorough())));
        Map<String, Estate> estates = new LinkedHashMap<>();
        linked.forEach((name, result) -> estates.put(name, result.estate()));
        SharedTargets.check(settings.environments(), estates, findings);
        if (!onlyLocal.isEmpty()) {
            findings.addAll(FindingMerger.addressed(
                    onlyLocal, linker.apply(settings.local()).link(declarations, first, false)));
        }
        List<Finding> all = FindingMerger.of(
                findings.list(), linked, request.thorough() ? settings.conventions() : Conventions.NONE);
        return new Project(settings, estates, all.stream().sorted(Finding.ORDER).toList(), request.files());
    }

    private DeclaredFile declare(SourceFile file) {
        DeclaredFile known = declared.get(file);
        if (known == null) {
            known = DeclaredFile.of(file);
            declared.put(file, known);
        }
        return known;
    }
}
