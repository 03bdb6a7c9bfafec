package dev.metaplan.dataworks.analysis.load;

import static java.util.stream.Collectors.partitioningBy;

import dev.metaplan.dataworks.analysis.module.Artifact;
import dev.metaplan.dataworks.analysis.module.ModuleFiles;
import dev.metaplan.dataworks.analysis.module.ModuleSource;
import dev.metaplan.dataworks.analysis.module.Neighbours;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Memo;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.remote.git.Checkout;
import dev.metaplan.dataworks.remote.git.WorkTrees;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * The workspace of one project. It takes files from disk, from Git or from an editor, loads them, and owns all that is
 * remembered about them: a {@link Memo} in memory and a {@link FileCache} on disk. Thread-safe.
 */
public final class Workspace {
    private static final Memo.Step<SourceFile, DeclaredFile> DECLARE = Memo.Step.byEquality();
    private static final Memo.Step<SourceFile, SourceFile> SAME_FILE = Memo.Step.byEquality();
    private static final Memo.Step<Pipeline, Project> LOAD = Memo.Step.byEquality();
    private static final Memo.Step<List<?>, List<SourceFile>> READ_COMMIT = Memo.Step.byEquality();

    private static final Memo.Step<List<?>, ModuleFiles> READ_ARTIFACT = Memo.Step.byEquality();

    private static final Memo.Step<SourceDirectory, List<SourceFile>> READ_DISK = Memo.Step.byEquality();

    private final Map<String, SourceFile> unsaved = new HashMap<>();
    private Neighbours neighbours = Neighbours.NONE;
    private List<ModuleFiles> dependencies = List.of();
    private Memo memo = new Memo();
    private Optional<FileCache> cache = Optional.empty();
    private volatile boolean trustsCache;
    private boolean readsOnce;
    private List<?> reported = List.of();

    public synchronized void standAmong(Neighbours around) {
        neighbours = around;
    }

    public synchronized Neighbours neighbours() {
        return neighbours;
    }

    /** Takes an editor's text in place of a file, which need not exist yet. The path is relative to the project. */
    public synchronized void edit(String path, String text) {
        unsaved.put(path, SourceFile.of(path, text));
    }

    /** Goes back to the file on disk. */
    public synchronized void revert(String path) {
        unsaved.remove(path);
    }

    /** For a build in which nothing writes between two goals. They then all see the files that the first one read. */
    public synchronized void readOnce() {
        readsOnce = true;
    }

    /** The files as they are now, ordered by path. */
    public synchronized List<SourceFile> files(SourceDirectory directory) {
        Supplier<List<SourceFile>> read = () -> files(directory, SourceDirectory::read);
        return readsOnce ? memo.get(READ_DISK, directory, read) : read.get();
    }

    /** The same, for a caller that keeps track of the disk itself. It is asked for the documents, and then for the code if they name any. Later loads take the dependencies as they are now. */
    public synchronized List<SourceFile> files(
            SourceDirectory directory, Function<SourceDirectory, List<SourceFile>> disk) {
        dependencies = neighbours.dependencies().stream()
                .map(module -> read(module, disk))
                .toList();
        dependencies.forEach(module -> module.requireNeedsAmong(dependencies));
        return withCode(directory, folder -> {
            List<SourceFile> saved = WorkTrees.files(folder, disk.apply(folder));
            return unsaved.isEmpty()
                    ? saved
                    : merged(
                            unsaved.values().stream()
                                    .filter(file -> folder.takes(file.path()))
                                    .toList(),
                            saved);
        });
    }

    synchronized ModuleFiles read(ModuleSource source, Function<SourceDirectory, List<SourceFile>> disk) {
        if (source instanceof ModuleSource.InBuild module) {
            return ModuleFiles.of(
                    module, withCode(module.sources(), folder -> WorkTrees.files(folder, disk.apply(folder))));
        }
        var packaged = (ModuleSource.Packaged) source;
        return memo.get(
                READ_ARTIFACT,
                List.of(packaged, packaged.artifact().toFile().lastModified()),
                () -> Artifact.read(packaged));
    }

    /** The project as a commit has it, with the dependencies that it had there. It is the present one if nothing differs. */
    public Project loadAt(Checkout checkout, Optional<RevCommit> commit, Project present, String target) {
        List<SourceFile> files =
                commit.map(found -> filesAt(checkout, found, present.files())).orElse(List.of());
        List<ModuleFiles> then = commit.stream()
                .flatMap(found -> neighbours().dependenciesAt(file -> checkout.contentAt(found, file)).stream()
                        .map(source -> source instanceof ModuleSource.InBuild module
                                ? checkout.over(module.sources())
                                        .map(other -> ModuleFiles.of(module, filesAt(other, found, List.of())))
                                        .orElseGet(() -> read(source, SourceDirectory::read))
                                : read(source, SourceDirectory::read)))
                .toList();
        return files.equals(present.files())
                        && then.equals(present.upstream().modules().stream()
                                .map(Upstream.Loaded::files)
                                .toList())
                ? present
                : load(new Pipeline(
                        checkout.directory(), files, target.equals(Environment.LOCAL), false, then, List.of()));
    }

    private List<SourceFile> withCode(SourceDirectory directory, Function<SourceDirectory, List<SourceFile>> read) {
        List<SourceFile> documents = read.apply(directory);
        Node entries = settings(directory, documents, new Findings()).code();
        return entries.isEmpty()
                ? documents
                : merged(documents, read.apply(directory.beside(Kinds.CODE.files(entries))));
    }

    /** Of two with one path, the first counts. */
    private static List<SourceFile> merged(List<SourceFile> first, List<SourceFile> second) {
        Map<String, SourceFile> byPath = new TreeMap<>();
        Stream.concat(first.stream(), second.stream()).forEach(file -> byPath.putIfAbsent(file.path(), file));
        return List.copyOf(byPath.values());
    }

    /** The files of a commit. Those that are among the present ones are not read again. */
    public synchronized List<SourceFile> filesAt(Checkout checkout, RevCommit commit, List<SourceFile> present) {
        return memo.get(
                READ_COMMIT,
                List.of(checkout.directory(), commit.name()),
                () -> withCode(
                        checkout.directory(),
                        folder -> folder.equals(checkout.directory())
                                ? checkout.filesAt(commit, present)
                                : checkout.over(folder)
                                        .map(other -> other.filesAt(commit, present))
                                        .orElse(List.of())));
    }

    /** The project file alone. */
    public static Settings settings(SourceDirectory directory, List<SourceFile> files, Findings findings) {
        return Pipeline.settings(directory.projectFileAmong(files), findings);
    }

    /** Loads every declared environment, and {@code local} as well if that is the target. */
    public synchronized Project load(SourceDirectory directory, List<SourceFile> files, String target) {
        return load(new Pipeline(directory, files, target.equals(Environment.LOCAL), true, dependencies, List.of()));
    }

    /** Loads a past state, which needs to be understood but not to meet today's conventions. */
    public synchronized Project loadPast(SourceDirectory directory, List<SourceFile> files, String target) {
        return load(new Pipeline(directory, files, target.equals(Environment.LOCAL), false, dependencies, List.of()));
    }

    synchronized Project load(Pipeline pipeline) {
        return memo.get(LOAD, pipeline, () -> {
            String projectFile = pipeline.directory().pathOf(SourceDirectory.PROJECT_FILE);
            Map<Boolean, List<SourceFile>> byDeclaring =
                    pipeline.sources().parallelStream().collect(partitioningBy(pipeline.directory()::declares));
            List<DeclaredFile> declared = byDeclaring.getOrDefault(true, List.of()).parallelStream()
                    .filter(file -> !file.path().equals(projectFile))
                    .map(file -> memo.get(DECLARE, file, () -> declare(file)))
                    .toList();
            List<SourceFile> code = byDeclaring.getOrDefault(false, List.of()).stream()
                    .map(file -> memo.get(SAME_FILE, file, () -> file))
                    .toList();
            List<String> masks = pipeline.allMasks();
            var upstream = new Upstream(pipeline.dependencies().stream()
                    .map(module -> new Upstream.Loaded(
                            module, load(Pipeline.of(module, pipeline.dependencies(), false, masks))))
                    .toList());
            Project project = pipeline.run(declared, code, upstream, masks, memo);
            // Only a full check of the present files shows what is still in use.
            if (pipeline.thorough() && Position.moduleOf(projectFile).isEmpty()) {
                cache.ifPresent(FileCache::save);
                memo.endRound();
            }
            return project;
        });
    }

    private DeclaredFile declare(SourceFile file) {
        Optional<byte[]> known = cache.flatMap(disk -> disk.find(file));
        if (known.isPresent()) {
            trustsCache = true;
            return DeclaredFile.unpack(file.path(), known.get());
        }
        DeclaredFile parsed = DeclaredFile.of(file);
        Optional<byte[]> packed = parsed.pack();
        if (packed.isEmpty()) {
            return parsed;
        } else if (cache.isPresent() && parsed.declarations().stream().noneMatch(Declaration::mayHideSecret)) {
            cache.get().keep(file, packed.get());
        }
        return DeclaredFile.unpack(file.path(), packed.get());
    }

    /** Empty if the result became outdated before the load was through. The next load goes on from there. */
    public synchronized Optional<Project> loadUnless(
            BooleanSupplier outdated, SourceDirectory directory, List<SourceFile> files, String target) {
        return memo.unless(outdated, () -> load(directory, files, target));
    }

    /** For an editor's questions about the documents of a loaded project. */
    public synchronized DocumentMentions documents(SourceDirectory directory, Project project) {
        String projectFile = directory.pathOf(SourceDirectory.PROJECT_FILE);
        return new DocumentMentions(
                project,
                directory.projectFileAmong(project.files()),
                project.files().stream()
                        .filter(file -> !file.path().equals(projectFile) && directory.declares(file))
                        .map(file -> memo.get(DECLARE, file, () -> declare(file)))
                        .toList());
    }

    /** False if it was the last one to be reported, so that the goals of one build show its findings once. */
    public synchronized boolean isFirstReportOf(Project project) {
        List<?> last = reported;
        reported = List.of(
                project.allFiles(),
                project.findings(),
                List.copyOf(project.estates().keySet()));
        return !reported.equals(last);
    }

    public synchronized boolean hasCache() {
        return cache.isPresent();
    }

    /**
     * Looks up files in a cache on disk from now on.
     *
     * @param build differs for any two builds of the plugin that could read a file differently
     */
    public synchronized void useCache(Path folder, String project, String build) {
        cache = Optional.of(new FileCache(folder, project, build));
    }

    /** For a goal that must rest on the files alone. If anything came from the cache on disk, all is forgotten. */
    public synchronized void distrustCache() {
        memo = trustsCache ? new Memo() : memo;
        trustsCache = false;
        cache = Optional.empty();
    }

    /** For a process that goes on to answer each save: it reports each time, and does not rewrite the cache on disk. */
    public synchronized void endBuild() {
        cache = Optional.empty();
        reported = List.of();
    }

    /** For a goal that has its estate and now needs the memory: lets go of the files, and of all that was learned from them. */
    public synchronized void forget() {
        memo.clear();
        reported = List.of();
    }
}
