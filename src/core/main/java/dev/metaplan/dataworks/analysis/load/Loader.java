package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.estate.Derived;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Recent;
import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.model.expand.Templates;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.SourceDirectory;
import dev.metaplan.dataworks.text.document.SourceFile;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Loads projects. It remembers files by their bytes, so the goals of a build and the two sides of a diff parse each once. */
public final class Loader {
    // With this many files, packing costs less than collecting garbage among their trees would.
    private static final int PACKED_FROM = 10_000;

    private record Request(List<SourceFile> files, boolean withLocal, boolean thorough) {}

    private final Recent<SourceFile, DeclaredFile> declared = Recent.byEquality();
    private final Recent<Request, Project> loaded = Recent.byEquality();
    private final Recent<Object, Derived> derived = Recent.byIdentity();
    private final Recent<List<String>, LinkedKinds> beginnings = Recent.byEquality();
    private final DraftCache drafts = new DraftCache();
    private Optional<FileCache> cache = Optional.empty();
    private boolean trustsCache;
    private boolean checkedInThisRound;
    private List<?> reported = List.of();

    /** The project file alone. */
    public static Settings settings(SourceDirectory directory, List<SourceFile> files, Findings findings) {
        ParsedFile parsed =
                projectFile(directory, files).map(ParsedFile::of).orElse(new ParsedFile(List.of(), List.of(), ""));
        return ProjectFile.read(parsed, findings);
    }

    private static Optional<SourceFile> projectFile(SourceDirectory directory, List<SourceFile> files) {
        String path = directory.pathOf(SourceDirectory.PROJECT_FILE);
        return files.stream().filter(file -> file.path().equals(path)).findFirst();
    }

    /** Loads every declared environment, and {@code local} as well if that is the target. */
    public Project load(SourceDirectory directory, List<SourceFile> files, String target) {
        return load(directory, new Request(files, target.equals(Environment.LOCAL), true));
    }

    /** Loads a past state, which needs to be understood but not to meet today's conventions. */
    public Project loadPast(SourceDirectory directory, List<SourceFile> files, String target) {
        return load(directory, new Request(files, target.equals(Environment.LOCAL), false));
    }

    /** False if it was the last one to be reported, so that the goals of one build show its findings once. */
    public synchronized boolean isFirstReportOf(Project project) {
        List<?> last = reported;
        reported = List.of(
                project.files(),
                project.findings(),
                List.copyOf(project.estates().keySet()));
        return !reported.equals(last);
    }

    /** Looks up files in a cache from now on, unless it has one already. */
    public synchronized void useCache(Supplier<FileCache> opened) {
        cache = cache.or(() -> Optional.of(opened.get()));
    }

    /** This loader, or a new one if anything that it knows came from a cache. */
    public synchronized Loader withoutCache() {
        cache = Optional.empty();
        if (!trustsCache) {
            return this;
        }
        var fresh = new Loader();
        fresh.reported = reported;
        return fresh;
    }

    /** For a process that loads after each save: forgets what is no longer used, and stops rewriting the cache. */
    public synchronized void endRound() {
        cache = Optional.empty();
        reported = List.of();
        // A round that found its project ready has not shown which parts of it are still in use.
        if (checkedInThisRound) {
            checkedInThisRound = false;
            drafts.endRound();
            Stream.of(declared, loaded, derived, beginnings).forEach(Recent::endRound);
            beginnings.values().forEach(LinkedKinds::endRound);
        }
    }

    private synchronized Project load(SourceDirectory directory, Request request) {
        return loaded.get(request, any -> read(directory, request));
    }

    private Project read(SourceDirectory directory, Request request) {
        var findings = new Findings();
        Settings settings = settings(directory, request.files(), findings);
        Stream.concat(settings.environments().stream(), Stream.of(settings.local()))
                .forEach(environment -> SecretChecks.checkVariables(environment.vars(), findings));
        checkedInThisRound |= request.thorough();
        List<DeclaredFile> files = declare(directory, request.files());
        List<String> unread = new ArrayList<>();
        List<Blueprint> blueprints = blueprints(files, settings, unread, findings);

        LinkedKinds first = beginnings.get(unread, any -> LinkedKinds.first(Estate.sharing(derived), unread));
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
        if (request.thorough() && unread.isEmpty()) {
            UnusedValues.check(files, blueprints, settings, findings);
            PatternChecks.check(settings, estates, findings);
        }
        SharedTargets.check(settings.environments(), estates, findings);
        if (request.thorough()) {
            settings.conventions().checkTerms(estates.values(), findings);
        }

        // What exists in no checked environment is still checked as far as it can be by itself.
        Drafter.Drafts unchecked = drafter.apply(settings.local())
                .draft(
                        blueprints,
                        blueprint -> !blueprint.environments().isAbsent()
                                && settings.checked().stream().noneMatch(blueprint::existsIn)
                                && blueprint.isSameEverywhere());
        findings.addAll(unchecked.findings());
        List<Sighting> everywhere = new ArrayList<>(Sighting.of(findings.list(), Optional.empty()));
        everywhere.addAll(request.thorough() ? UndeployedResources.in(linked.values(), blueprints) : List.of());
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
        List<Template> declaredTemplates = new ArrayList<>();
        List<Declaration> declarations = new ArrayList<>(files.size());
        for (DeclaredFile file : files) {
            findings.addAll(file.findings());
            unread.addAll(file.unread());
            declaredTemplates.addAll(file.templates());
            declarations.addAll(file.declarations());
        }
        List<String> unparsed = List.copyOf(unread);
        var templates = new Templates(
                declaredTemplates, name -> unparsed.stream().anyMatch(text -> text.contains(name)), findings);
        List<Blueprint> blueprints = new ArrayList<>();
        for (Declaration declaration : declarations) {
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

    private List<DeclaredFile> declare(SourceDirectory directory, List<SourceFile> files) {
        Function<SourceFile, DeclaredFile> read = cache.isPresent()
                ? cache.get()::declare
                : files.size() >= PACKED_FROM ? CachedFile::packed : DeclaredFile::of;
        String projectFile = directory.pathOf(SourceDirectory.PROJECT_FILE);
        // Until the digest is compiled, two threads are slower at it than one.
        cache.ifPresent(any -> files.forEach(SourceFile::blobId));
        List<DeclaredFile> all = files.parallelStream()
                .filter(file -> !file.path().equals(projectFile))
                .map(file -> declared.get(file, read))
                .toList();
        trustsCache |= cache.filter(FileCache::hasBeenHit).isPresent();
        cache.ifPresent(FileCache::save);
        return all;
    }
}
