package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.exchange.edit.Rewrite;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.model.kind.task.TaskType;
import dev.metaplan.dataworks.remote.git.WorkTrees;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.secret.SecretText;
import dev.metaplan.dataworks.text.source.FileChoice;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The folder that tasks are pulled into: what it holds, and which names are free. Only writing is thread-safe. */
final class TaskFolder {
    private static final int DEEPEST = 6;

    final String name;

    /** By id, as they were before this pull. */
    final Map<String, PulledTask> pulled = new TreeMap<>();

    private final SourceWriter writer;
    // In lower case and with no ending, so that no two differ only in those.
    private final Set<String> taken = new HashSet<>();

    /** All that is in one folder, and any link on the way to it. */
    private record Below(String folder) implements FileChoice {
        @Override
        public boolean takes(String name) {
            return name.startsWith(folder + "/");
        }

        @Override
        public boolean mayHold(String other) {
            return other.isEmpty() || takes(other) || (folder + "/").startsWith(other + "/");
        }

        @Override
        public Optional<SourceFile> link(String path, String name, String target) {
            // Emacs makes one while a file has unsaved edits.
            return Optional.of(SourceFile.unreadable(path, "It is a symbolic link, which is not followed"))
                    .filter(any -> mayHold(name) && !name.contains("/.#"));
        }
    }

    TaskFolder(SourceDirectory sources, String typed, String workspace) {
        name = typed.strip().replace('\\', '/').replaceAll("^(\\./)+|/+$", "");
        if (!name.matches("[\\p{L}\\w][\\p{L}\\w.-]*(/[\\p{L}\\w][\\p{L}\\w.-]*)*")
                || name.matches("target(/.*)?")
                || (name + "/").startsWith(sources.pathOf(""))
                || sources.pathOf("").startsWith(name + "/")) {
            throw new Failure("dataworks.tasks cannot be " + quote(typed)
                    + ". Name a folder below the POM's, such as etl, apart from target and the source directory.");
        }
        SourceDirectory directory = sources.beside(new Below(name));
        writer = new SourceWriter(directory);
        Map<String, SourceFile> files =
                WorkTrees.files(directory, directory.read()).stream().collect(toMap(SourceFile::path, file -> file));
        for (SourceFile file : new TreeMap<>(files).values()) {
            if (!file.problem().isEmpty()) {
                throw new Failure("Tasks cannot be pulled into " + name + " because of " + file.path() + ". "
                        + file.problem() + ".");
            }
            taken.add(file.path().replaceFirst("\\.[^/]*$", "").toLowerCase(Locale.ROOT));
            if (file.path().endsWith(PulledTask.ENDING) && file.text().contains('"' + PulledTask.PULLED + '"')) {
                remember(file, files, workspace);
            }
        }
    }

    private void remember(SourceFile flowSpec, Map<String, SourceFile> files, String workspace) {
        var alone = new PulledTask(flowSpec, Json.parse(flowSpec.text()).orElse(Scalar.ABSENT), Optional.empty());
        if (!alone.id().matches("[0-9]+")) {
            throw new Failure(flowSpec.path()
                    + " no longer says which task it is. Restore it, or delete it with the code beside it.");
        } else if (!alone.workspace().equals(workspace)) {
            throw new Failure(flowSpec.path() + " was pulled from the workspace " + quote(alone.workspace())
                    + ", and this is " + workspace + ". Give each workspace a folder of its own.");
        }
        PulledTask other = pulled.put(
                alone.id(), new PulledTask(flowSpec, alone.document(), Optional.ofNullable(files.get(alone.path()))));
        if (other != null) {
            throw new Failure(other.flowSpec().path() + " and " + flowSpec.path()
                    + " stand for the same task. Remove the key 'pulled' from the copy.");
        }
    }

    /** Tasks of one data source share a folder, so that one entry can give them their Database. No such name starts with _. */
    String groupOf(String dataSource, TaskType type) {
        return name + "/" + (dataSource.isEmpty() ? "_" + Names.ofTask(type.name()) : Names.distinct(dataSource));
    }

    /** The stem that a task has unless another has it. */
    String plainStem(PublishedTask task, List<String> folders) {
        Stream<String> names =
                Stream.concat(folders.stream().limit(DEEPEST).map(SecretText::masked), Stream.of(task.name()));
        return groupOf(task.dataSource(), task.type()) + "/"
                + names.map(Names::ofTask).collect(joining("/"));
    }

    /** Reserves that stem, or one with the task's id after it. */
    String claim(String plain, String id) {
        String stem = plain;
        while (!taken.add(stem.toLowerCase(Locale.ROOT))) {
            stem += "_" + id;
        }
        return stem;
    }

    /** The order is such that the next pull goes on from wherever this one is stopped. */
    void write(Optional<PulledTask> before, Optional<PulledTask> after) {
        List<SourceFile> old = before.map(PulledTask::files).orElse(List.of());
        List<SourceFile> wanted = after.map(PulledTask::files).orElse(List.of());
        writer.change(old.stream()
                .filter(file -> !wanted.contains(file))
                .map(file -> new Rewrite.FileChange(file, at(file.path(), wanted)))
                .toList());
        after.stream()
                .flatMap(task -> Stream.concat(Stream.of(task.flowSpec()), task.code().stream()))
                .filter(file -> at(file.path(), old).isEmpty())
                .forEach(file -> writer.create(file.path(), new String(file.content(), UTF_8)));
    }

    private static Optional<SourceFile> at(String path, List<SourceFile> files) {
        return files.stream().filter(file -> file.path().equals(path)).findFirst();
    }

    /** Deletes the drafts of a pull that was killed. */
    void sweep() {
        new SourceWriter(SourceDirectory.of(writer.directory().project(), Path.of(name)))
                .write(new Rewrite(List.of(), List.of(), List.of(), Set.of()));
    }
}
