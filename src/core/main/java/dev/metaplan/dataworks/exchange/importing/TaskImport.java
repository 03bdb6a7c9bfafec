package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.CodeSecrets;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Pulls the published code of a workspace's tasks into a folder. Each task is written as soon as it is read. */
public final class TaskImport extends ServiceImport {
    private static final int MOST_PROBLEMS = 10;
    private static final int FILES_NAMED = 20;

    private final ImportMode mode;
    private final PublishedTasks published;
    private final TaskFolder folder;
    // By id: all that the workspace has, and what the folder holds by now.
    private final Set<String> seen = new HashSet<>();
    private final Map<String, PulledTask> present = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> filesByRemark = new TreeMap<>();

    /** A task to read, with its files from an earlier pull. */
    private record Wanted(PublishedTask listed, String stem, Optional<PulledTask> before) {}

    public TaskImport(Service service, Environment environment, Project project, Importer importer, String folder) {
        super(service, environment, project, importer);
        if (environment.projectId().isEmpty()) {
            throw new Failure("Tasks belong to a workspace, and " + quote(environment.name()) + " has no projectId.");
        }
        this.mode = importer.mode;
        this.published = new PublishedTasks(service.client(), environment.projectId(), importer::note);
        this.folder = new TaskFolder(importer.sources, folder, environment.projectId());
        present.putAll(this.folder.pulled);
    }

    public void run() {
        List<PublishedTask> listed = published.list();
        if (listed.isEmpty()) {
            throw new Failure("DataWorks lists no published task in the workspace " + environment.projectId()
                    + ". Nothing is changed. Check projectId, and your role in the workspace.");
        } else if (!mode.checksOnly()) {
            folder.sweep();
        }
        try {
            while (!listed.isEmpty()) {
                listed = pull(listed);
            }
            gone().forEach(this::prune);
        } finally {
            filesByRemark.forEach((remark, files) -> importer.note(remark + ": " + Wording.some(files, FILES_NAMED)));
        }
        Map<String, Set<String>> unread = new TreeMap<>();
        present.values().stream()
                .filter(task -> task.type().isUnread())
                .forEach(task -> unread.computeIfAbsent(task.type().name(), any -> new TreeSet<>())
                        .add(task.path()));
        unread.forEach((type, files) -> importer.note(count(files.size(), "task") + " of the type " + quote(type)
                + " may move data and cannot be read: " + Wording.some(files, FILES_NAMED)));
        if (new TaskEntries(this, folder).follow(present.values()) > 0 && mode.checksOnly()) {
            importer.tally(Tally.CHANGED);
        }
    }

    /** Returns the children of loops, which the list may not show. */
    private List<PublishedTask> pull(List<PublishedTask> listed) {
        List<PublishedTask> tasks = listed.stream()
                .sorted(PublishedTasks.OLDEST_FIRST)
                .filter(task -> !task.type().isIdle() && seen.add(task.id()))
                .toList();
        Map<String, PulledTask> unlisted =
                unlisted().collect(toMap(PulledTask::stem, task -> task, (first, second) -> first));
        List<Wanted> wanted =
                tasks.stream().flatMap(task -> wanted(task, unlisted).stream()).toList();
        if (!tasks.isEmpty()) {
            importer.log.info("Found " + count(tasks.size(), "task") + ", reading " + wanted.size() + ".");
        }
        List<PublishedTask> children = new CopyOnWriteArrayList<>();
        forEach(
                wanted,
                "Read",
                task -> read(task.listed()).ifPresent(read -> {
                    take(task, read);
                    for (PublishedTask child : read.children()) {
                        // Only the id of a child is promised.
                        (child.type().name().isEmpty() ? read(child) : Optional.of(child)).ifPresent(children::add);
                    }
                }));
        return children;
    }

    /** A task keeps its place when it is renamed or moved in the console. Another data source needs another entry. */
    private Optional<Wanted> wanted(PublishedTask task, Map<String, PulledTask> unlisted) {
        Optional<PulledTask> before = Optional.ofNullable(folder.pulled.get(task.id()));
        if (before.isPresent()) {
            PulledTask old = before.get();
            if (old.isCurrent(task)) {
                if (old.isEdited()) {
                    keepEdited(old);
                }
                return Optional.empty();
            } else if (folder.groupOf(old.dataSource(), old.type())
                    .equals(folder.groupOf(task.dataSource(), task.type()))) {
                return Optional.of(new Wanted(task, old.stem(), before));
            }
        }
        String plain = folder.plainStem(task, published.folderOf(task));
        // One that was deleted and made again takes over its files.
        Optional<PulledTask> namesake = Optional.ofNullable(unlisted.remove(plain))
                .filter(old -> before.isEmpty()
                        && mode.prunes()
                        && !old.isEdited()
                        && old.name().equals(task.name()))
                .filter(old -> !published.existing(List.of(old.id())).contains(old.id()));
        namesake.ifPresent(old -> seen.add(old.id()));
        return Optional.of(new Wanted(
                task, namesake.isPresent() ? plain : folder.claim(plain, task.id()), before.or(() -> namesake)));
    }

    /** One task that cannot be read does not stop the others. Many do, as the cause is then not in the tasks. */
    private Optional<PublishedTask> read(PublishedTask listed) {
        try {
            return Optional.of(published.read(listed));
        } catch (Failure e) {
            if (service.client().fatal().isPresent() || importer.problems() >= MOST_PROBLEMS) {
                throw e;
            }
            importer.problem("Cannot read the task " + listed + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private void take(Wanted task, PublishedTask read) {
        PulledTask fresh = PulledTask.of(task.stem(), environment.projectId(), task.listed(), read);
        PulledTask old = task.before().orElse(null);
        if (old != null && old.hasEditsBeyond(fresh)) {
            if (old.wasPulledAs(fresh)) {
                keepEdited(old);
            } else {
                remark(
                        Tally.LEFT,
                        old,
                        "Edited here and changed in DataWorks, so not updated. To take the published code, delete both files of");
            }
            return;
        } else if (old == null || old.code().isEmpty()) {
            remark(Tally.ADDED, fresh, mode.checksOnly() ? "Published, and not in the folder" : "");
        } else if (!old.wasPulledAs(fresh)) {
            String advice = "Changed in DataWorks. -Ddataworks.update takes the new code of";
            remark(
                    mode.updates() ? Tally.CHANGED : Tally.KEPT,
                    old,
                    mode.updates() && !mode.checksOnly() ? "" : advice);
        }
        if (old == null || old.code().isEmpty() || mode.updates()) {
            write(task.before(), Optional.of(fresh));
            if (!fresh.code().orElseThrow().equals(SourceFile.of(fresh.path(), read.code()))) {
                remark(fresh, "What looks like a secret is written as " + CodeSecrets.HIDDEN + " in");
            } else if (read.code().isBlank()
                    && !fresh.type().isGroup()
                    && read.children().isEmpty()) {
                remark(fresh, "DataWorks gives no code for");
            }
        }
    }

    private void keepEdited(PulledTask task) {
        remark(Tally.KEPT, task, "Edited here, so not the code that is published");
    }

    private Stream<PulledTask> unlisted() {
        return folder.pulled.values().stream().filter(task -> !seen.contains(task.id()));
    }

    /** What was not read in full proves nothing. */
    private List<PulledTask> gone() {
        List<PulledTask> unlisted =
                importer.problems() > 0 ? List.of() : unlisted().toList();
        Set<String> existing =
                published.existing(unlisted.stream().map(PulledTask::id).toList());
        return unlisted.stream().filter(task -> !existing.contains(task.id())).toList();
    }

    private void prune(PulledTask task) {
        if (!mode.prunes()) {
            remark(Tally.KEPT, task, "No longer published. -Ddataworks.prune removes");
        } else if (task.isEdited()) {
            remark(Tally.LEFT, task, "No longer published, but edited here, so not removed");
        } else {
            remark(Tally.REMOVED, task, "No longer published");
            write(Optional.of(task), Optional.empty());
        }
    }

    private void write(Optional<PulledTask> before, Optional<PulledTask> after) {
        if (!mode.checksOnly()) {
            folder.write(before, after);
        }
        before.ifPresent(task -> present.remove(task.id()));
        after.ifPresent(task -> present.put(task.id(), task));
    }

    private void remark(Tally tally, PulledTask task, String remark) {
        importer.tally(tally);
        if (!remark.isEmpty()) {
            remark(task, remark);
        }
    }

    private synchronized void remark(PulledTask task, String remark) {
        filesByRemark.computeIfAbsent(remark, any -> new TreeSet<>()).add(task.path());
    }
}
