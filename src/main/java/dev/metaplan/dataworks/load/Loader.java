package dev.metaplan.dataworks.load;

import dev.metaplan.dataworks.document.ParsedFile;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.expand.Templates;
import dev.metaplan.dataworks.finding.Finding;
import dev.metaplan.dataworks.finding.Findings;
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
        List<DeclaredFile> files = request.files().parallelStream()
                .filter(file -> !isProjectFile(directory, file))
                .map(this::declare)
                .toList();
        List<String> unread = new ArrayList<>();
        List<Blueprint> blueprints = blueprints(files, settings, unread, findings);

        LinkedKinds first = beginnings.computeIfAbsent(unread, LinkedKinds::first);
        Optional<SourceFile> projectFile = projectFile(directory, request.files());
        Function<Environment, Drafter> drafter = environment -> new Drafter(environment, settings, projectFile, drafts);
        Map<String, Linker.Linked> linked = new LinkedHashMap<>();
        Stream.concat(settings.checked().stream(), request.withLocal() ? Stream.of(settings.local()) : Stream.empty())
                .forEach(environment -> linked.computeIfAbsent(
                        environment.name(),
                        name -> new Linker(environment, settings)
                                .link(drafter.apply(environment).draft(blueprints), first, request.thorough())));
        Map<String, Estate> estates = new LinkedHashMap<>();
        linked.forEach((name, result) -> estates.put(name, result.estate()));
        SharedTargets.check(settings.environments(), estates, findings);
        if (request.thorough()) {
            settings.conventions().checkTerms(estates.values(), findings);
        }

        // What exists in no checked environment is still checked as far as it can be by itself.
        Drafter.Drafts unchecked = drafter.apply(settings.local())
                .draftAnyway(blueprints.stream()
                        .filter(blueprint -> settings.checked().stream().noneMatch(blueprint::existsIn)
                                && blueprint.isSameEverywhere())
                        .toList());
        findings.addAll(unchecked.findings());
        List<Sighting> everywhere = new ArrayList<>(Sighting.of(findings.list(), Optional.empty()));
        List<Sighting> onlyLocal = unchecked.byKind().values().stream()
                .flatMap(List::stream)
                .flatMap(draft -> Sighting.of(draft.findings(), draft.member()).stream())
                .toList();
        if (!onlyLocal.isEmpty()) {
            everywhere.addAll(FindingMerger.addressed(
                    onlyLocal,
                    new Linker(settings.local(), settings)
                            .link(drafter.apply(settings.local()).draft(blueprints), first, false)));
        }
        List<Finding> all =
                FindingMerger.of(everywhere, linked, request.thorough() ? settings.conventions() : Conventions.NONE);
        return new Project(settings, estates, all.stream().sorted(Finding.ORDER).toList(), request.files());
    }

    /** The text of whatever cannot be placed in an environment goes to {@code unread}. */
    private static List<Blueprint> blueprints(
            List<DeclaredFile> files, Settings settings, List<String> unread, Findings findings) {
        for (DeclaredFile file : files) {
            findings.addAll(file.findings());
            unread.addAll(file.unread());
        }
        List<String> unparsed = List.copyOf(unread);
        var templates = new Templates(
                files.stream().flatMap(file -> file.templates().stream()).toList(),
                name -> unparsed.stream().anyMatch(text -> text.contains(name)),
                findings);
        List<Blueprint> blueprints = new ArrayList<>();
        for (Declaration declaration :
                files.stream().flatMap(file -> file.declarations().stream()).toList()) {
            Optional<Blueprint> blueprint = Blueprint.of(declaration, templates);
            blueprint.ifPresent(blueprints::add);
            if (blueprint.isEmpty()
                    || !ProjectFile.checkEnvironments(blueprint.get().environments(), settings, findings)) {
                unread.add(blueprint.map(Blueprint::text).orElseGet(declaration::text));
            }
        }
        templates.checkUnused().forEach(template -> SecretChecks.checkVariables(template.values(), findings));
        return blueprints;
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
