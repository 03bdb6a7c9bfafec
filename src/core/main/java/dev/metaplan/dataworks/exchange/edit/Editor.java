package dev.metaplan.dataworks.exchange.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Credential;
import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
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
    private final Workspace workspace;
    private final SourceDirectory directory;
    private final Project project;
    private final Map<String, SourceFile> files;
    // An outline takes many times the memory of its file, so the collector may have it back.
    private final Map<String, SoftReference<Outline>> outlines = new HashMap<>();

    /** The project was loaded from this directory, with {@code local} as its target. */
    public Editor(Workspace workspace, SourceDirectory directory, Project project) {
        this.workspace = workspace;
        this.directory = directory;
        this.project = project;
        this.files = project.files().stream().collect(toMap(SourceFile::path, file -> file));
    }

    /** Writes nothing. There is at most one revision for a resource in an environment. */
    public Rewrite prepare(List<Revision> revisions) {
        List<Attempt> attempts = revisions.stream().flatMap(this::attempts).toList();
        while (true) {
            List<Attempt> open = attempts.stream().filter(Attempt::isOpen).toList();
            if (open.isEmpty()) {
                return new Rewrite(List.of(), List.of(), items(attempts, false), Set.of());
            }
            Map<String, List<Attempt>> byFile = open.stream()
                    .collect(groupingBy(attempt -> attempt.textEdit().target().file(), TreeMap::new, toList()));
            List<Rewrite.FileChange> changes =
                    byFile.values().stream().map(this::change).toList();
            Project result = load(changes);
            var verifier = new Verifier(project, result, revisions, open, this::locator);
            Map<Attempt, String> blamed = new LinkedHashMap<>(verifier.blamed());
            if (blamed.isEmpty()) {
                changes.forEach(change -> blamed.putAll(
                        spoilers(requireNonNull(byFile.get(change.before().path())), change)));
            }
            List<Attempt> harmful = blamed.isEmpty() ? halfDone(attempts, result) : List.of();
            if (blamed.isEmpty() && harmful.isEmpty()) {
                return new Rewrite(changes, items(attempts, true), items(attempts, false), verifier.followers());
            }
            blamed.forEach(Attempt::moveOn);
            harmful.forEach(attempt -> attempt.giveUp("without the other edits it would make the resource invalid"));
        }
    }

    /** The edits of each resource that has a new error while some of its edits are left, such as a position that is now taken twice. */
    private List<Attempt> halfDone(List<Attempt> attempts, Project result) {
        Set<List<Object>> known = errors(project).collect(toSet());
        Set<Object> invalid = errors(result)
                .filter(error -> !known.contains(error))
                .map(error -> error.get(0))
                .collect(toSet());
        Set<Address> harmed = attempts.stream()
                .filter(attempt -> !attempt.isOpen())
                .map(attempt -> attempt.revision.address())
                .filter(address -> invalid.contains(address.toString()))
                .collect(toSet());
        return attempts.stream()
                .filter(attempt -> attempt.isOpen() && harmed.contains(attempt.revision.address()))
                .toList();
    }

    /** The address and the rule of each. */
    private static Stream<List<Object>> errors(Project loaded) {
        return loaded.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> List.of(String.valueOf(finding.address()), finding.rule()));
    }

    /** An edit that several environments need counts once. */
    private static List<Rewrite.Item> items(List<Attempt> attempts, boolean made) {
        return attempts.stream()
                .filter(attempt -> attempt.isOpen() == made)
                .map(Attempt::item)
                .distinct()
                .toList();
    }

    private Locator locator(Resource resource) {
        return new Locator(this::outline, resource);
    }

    private Optional<Outline> outline(String path) {
        Outline outline = outlines.containsKey(path) ? outlines.get(path).get() : null;
        if (outline == null && files.containsKey(path)) {
            outline = new Outline(files.get(path));
            outlines.put(path, new SoftReference<>(outline));
        }
        return Optional.ofNullable(outline);
    }

    private Stream<Attempt> attempts(Revision revision) {
        Resource resource = revision.resourceIn(project);
        Kind kind = Kinds.of(revision.address());
        Node wanted = withCredentialsHidden(kind, resource, revision.wanted());
        List<SpecEdit> edits = SpecDiff.between(kind.shape(), resource.spec(), wanted, revision.formerNames());
        if (edits.isEmpty()) {
            return Stream.empty();
        }
        Locator locator = locator(resource);
        return edits.stream().map(edit -> {
            var attempt = new Attempt(revision, NodeId.ofDeclaration(resource), edit, locator.candidates(edit));
            if (!resource.module().isEmpty()) {
                attempt.giveUp("it belongs to the module " + resource.module());
            } else if (attempt.holdsSecret(kind)) {
                attempt.giveUp("it holds a secret, which is never written");
            } else if (edit.action() != SpecEdit.Action.REMOVE
                    && edit.pair().after().holdsUnknown()) {
                attempt.giveUp("the new value is not known");
            } else if (!attempt.isOpen()) {
                attempt.giveUp("no file spells the value out; it is put together from other values");
            }
            return attempt;
        });
    }

    /** A new value in a field for credentials is a secret, whatever it looks like. */
    private static Node withCredentialsHidden(Kind kind, Resource resource, Node wanted) {
        HoldsCredentials role = HoldsCredentials.of(kind);
        Set<Credential> declared = Set.copyOf(role.credentials(resource.spec()));
        Function<Credential, Node> hide =
                found -> declared.contains(found) ? found.value() : Hidden.whole(found.value());
        return wanted instanceof Mapping spec ? role.mapCredentials(spec, hide) : wanted;
    }

    /** The attempts are all in one file. */
    private FileEdits editsOf(List<Attempt> attempts) {
        Map<List<Object>, TextEdit> edits = new LinkedHashMap<>();
        attempts.stream()
                .map(Attempt::textEdit)
                .distinct()
                .forEach(edit -> edits.merge(edit.identity(), edit, TextEdit::joined));
        return FileEdits.of(outline(attempts.get(0).textEdit().target().file()).orElseThrow(), edits.values());
    }

    private Rewrite.FileChange change(List<Attempt> attempts) {
        FileEdits edits = editsOf(attempts);
        SourceFile file = edits.outline().file;
        return new Rewrite.FileChange(file, new Splicer(edits).apply().map(file::withText));
    }

    /** The attempts that spoil the text of their file, with the reason for each. They are found by halving. */
    private Map<Attempt, String> spoilers(List<Attempt> attempts, Rewrite.FileChange change) {
        Optional<String> obstacle = TextCheck.obstacle(
                editsOf(attempts), change.after().map(SourceFile::text).orElse(""));
        Map<Attempt, String> spoilers = new LinkedHashMap<>();
        if (obstacle.isPresent() && attempts.size() > 1) {
            Stream.of(attempts.subList(0, attempts.size() / 2), attempts.subList(attempts.size() / 2, attempts.size()))
                    .forEach(half -> spoilers.putAll(spoilers(half, change(half))));
        }
        if (obstacle.isPresent() && spoilers.isEmpty()) {
            attempts.forEach(attempt -> spoilers.put(attempt, obstacle.get()));
        }
        return spoilers;
    }

    private Project load(List<Rewrite.FileChange> changes) {
        Map<String, Optional<SourceFile>> changed =
                changes.stream().collect(toMap(change -> change.before().path(), Rewrite.FileChange::after));
        Stream<SourceFile> edited =
                project.files().stream().flatMap(file -> changed.getOrDefault(file.path(), Optional.of(file)).stream());
        return workspace.loadPast(directory, edited.toList(), Environment.LOCAL);
    }
}
