package dev.metaplan.dataworks.exchange.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Loader;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Credential;
import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.SourceDirectory;
import dev.metaplan.dataworks.text.document.SourceFile;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.secret.Placeholders;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns revisions into new texts for the files. It tries the edits, loads the result, and gives up those that change
 * anything but the intended values, or harm a comment, until the rest is exactly right.
 */
public final class Editor {
    private final Loader loader;
    private final SourceDirectory directory;
    private final Project project;
    private final Map<String, SourceFile> files;
    // An outline takes many times the memory of its file, so the collector may have it back.
    private final Map<String, SoftReference<Outline>> outlines = new HashMap<>();

    /** The project was loaded from this directory, with {@code local} as its target. */
    public Editor(Loader loader, SourceDirectory directory, Project project) {
        this.loader = loader;
        this.directory = directory;
        this.project = project;
        this.files = project.files().stream().collect(toMap(SourceFile::path, file -> file));
    }

    /** Writes nothing. There is at most one revision for a resource in an environment. */
    public Rewrite prepare(List<Revision> revisions) {
        List<Task> tasks = revisions.stream().flatMap(this::tasks).toList();
        while (true) {
            List<Task> open = tasks.stream().filter(Task::isOpen).toList();
            if (open.isEmpty()) {
                return new Rewrite(List.of(), List.of(), items(tasks, false), Set.of());
            }
            Map<String, List<Task>> byFile = open.stream()
                    .collect(groupingBy(task -> task.spot().edit().target().file(), TreeMap::new, toList()));
            List<Rewrite.FileChange> changes =
                    byFile.values().stream().map(this::change).toList();
            Project result = load(changes);
            var verifier = new Verifier(project, result, revisions, open, this::locator);
            Map<Task, String> blamed = new LinkedHashMap<>(verifier.blamed());
            if (blamed.isEmpty()) {
                changes.forEach(change -> blamed.putAll(
                        spoilers(requireNonNull(byFile.get(change.before().path())), change)));
            }
            List<Task> harmful = blamed.isEmpty() ? halfDone(tasks, result) : List.of();
            if (blamed.isEmpty() && harmful.isEmpty()) {
                return new Rewrite(changes, items(tasks, true), items(tasks, false), verifier.followers());
            }
            blamed.forEach(Task::moveOn);
            harmful.forEach(task -> task.giveUp("without the other edits it would make the resource invalid"));
        }
    }

    /** The edits of each resource that has a new error while some of its edits are left, such as a position that is now taken twice. */
    private List<Task> halfDone(List<Task> tasks, Project result) {
        Function<Project, Set<List<Object>>> errors = loaded -> loaded.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> List.<Object>of(String.valueOf(finding.address()), finding.rule()))
                .collect(toSet());
        Set<List<Object>> known = errors.apply(project);
        Set<Object> invalid = errors.apply(result).stream()
                .filter(error -> !known.contains(error))
                .map(error -> error.get(0))
                .collect(toSet());
        Set<Address> incomplete = tasks.stream()
                .filter(task -> !task.isOpen())
                .map(task -> task.revision().address())
                .collect(toSet());
        return tasks.stream()
                .filter(task -> task.isOpen()
                        && incomplete.contains(task.revision().address())
                        && invalid.contains(task.revision().address().toString()))
                .toList();
    }

    /** An edit that several environments need counts once. */
    private static List<Rewrite.Item> items(List<Task> tasks, boolean made) {
        return tasks.stream()
                .filter(task -> task.isOpen() == made)
                .map(Task::item)
                .distinct()
                .toList();
    }

    private Locator locator(Resource resource) {
        return new Locator(this::outline, resource);
    }

    private Optional<Outline> outline(String path) {
        return Optional.ofNullable(outlines.get(path))
                .map(SoftReference::get)
                .or(() -> Optional.ofNullable(files.get(path)).map(file -> {
                    var outline = new Outline(file);
                    outlines.put(path, new SoftReference<>(outline));
                    return outline;
                }));
    }

    private Stream<Task> tasks(Revision revision) {
        Resource resource =
                project.estate(revision.environment()).find(revision.address()).orElseThrow();
        Kind kind = Kinds.of(revision.address());
        List<Edit> edits = SpecDiff.between(
                kind.shape(),
                resource.spec(),
                withCredentialsHidden(kind, resource, revision.wanted()),
                revision.formerNames());
        if (edits.isEmpty()) {
            return Stream.empty();
        }
        Locator locator = locator(resource);
        return edits.stream().map(edit -> {
            List<Locator.Spot> spots = locator.spots(edit);
            String obstacle = holdsSecret(kind, edit, spots)
                    ? "it holds a secret, which is never written"
                    : edit.action() != Edit.Action.REMOVE && edit.site().after().holdsUnknown()
                            ? "the new value is not known"
                            : spots.isEmpty()
                                    ? "no file spells the value out; it is put together from other values"
                                    : "";
            return new Task(
                    revision, Verifier.declarationOf(resource), edit, obstacle.isEmpty() ? spots : List.of(), obstacle);
        });
    }

    /** A new value in a field for credentials is a secret, whatever it looks like. */
    private static Node withCredentialsHidden(Kind kind, Resource resource, Node wanted) {
        HoldsCredentials role = HoldsCredentials.of(kind);
        Set<Credential> declared = Set.copyOf(role.credentials(resource.spec()));
        return wanted instanceof Mapping spec
                ? role.mapCredentials(
                        spec,
                        credential ->
                                declared.contains(credential) ? credential.value() : Hidden.whole(credential.value()))
                : wanted;
    }

    /** A placeholder counts too, where a whole value would be written anew: escaping it would turn it into text. */
    private static boolean holdsSecret(Kind kind, Edit edit, List<Locator.Spot> spots) {
        return Hidden.occursIn(edit.change().after())
                || spots.stream()
                        .map(spot -> spot.edit().value())
                        .anyMatch(value -> Hidden.occursIn(value)
                                || (kind instanceof HoldsCredentials
                                        && Json.write(value).contains(Placeholders.OPENING)));
    }

    /** The tasks are all in one file. */
    private FileEdits editsOf(List<Task> tasks) {
        Map<List<Object>, TextEdit> edits = new LinkedHashMap<>();
        tasks.stream()
                .map(task -> task.spot().edit())
                .distinct()
                .forEach(edit -> edits.merge(edit.slot(), edit, TextEdit::joined));
        return new FileEdits(outline(tasks.get(0).spot().edit().target().file()).orElseThrow(), edits.values());
    }

    private Rewrite.FileChange change(List<Task> tasks) {
        FileEdits edits = editsOf(tasks);
        SourceFile file = edits.outline().file();
        return new Rewrite.FileChange(file, Splicer.apply(edits).map(file::withText));
    }

    /** The tasks that spoil the text of their file, with the reason for each. They are found by halving. */
    private Map<Task, String> spoilers(List<Task> tasks, Rewrite.FileChange change) {
        Optional<String> obstacle = TextCheck.obstacle(
                editsOf(tasks), change.after().map(SourceFile::text).orElse(""));
        Map<Task, String> spoilers = new LinkedHashMap<>();
        if (obstacle.isPresent() && tasks.size() > 1) {
            Stream.of(tasks.subList(0, tasks.size() / 2), tasks.subList(tasks.size() / 2, tasks.size()))
                    .forEach(half -> spoilers.putAll(spoilers(half, change(half))));
        }
        if (obstacle.isPresent() && spoilers.isEmpty()) {
            tasks.forEach(task -> spoilers.put(task, obstacle.get()));
        }
        return spoilers;
    }

    private Project load(List<Rewrite.FileChange> changes) {
        Map<String, Optional<SourceFile>> changed =
                changes.stream().collect(toMap(change -> change.before().path(), Rewrite.FileChange::after));
        return loader.loadPast(
                directory,
                project.files().stream()
                        .flatMap(file -> changed.getOrDefault(file.path(), Optional.of(file)).stream())
                        .toList(),
                Environment.LOCAL);
    }
}
