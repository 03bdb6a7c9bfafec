package dev.metaplan.dataworks.model.kind.task;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.sql.script.Reading;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Reads the tasks of an estate. One that uses a table which another creates is read again once that table's columns are known. */
final class AllTasks {
    private static final int MOST_EDGES = 2_000_000;

    private final Map<SourceFile, TaskReader> readers;
    private final Estate estate;
    private final Map<String, Resource> tasks = new TreeMap<>();
    private final Map<String, Set<String>> creators = new HashMap<>();
    private final Map<String, List<SourceFile>> askers = new HashMap<>();
    private final Map<String, Stored.Layout> created = new HashMap<>();
    private final AtomicLong edges = new AtomicLong();
    private final long mostEdges = Math.min(MOST_EDGES, Runtime.getRuntime().maxMemory() / 400);

    AllTasks(Map<SourceFile, TaskReader> readers, Estate estate) {
        this.readers = readers;
        this.estate = estate;
        for (Resource task : estate.all(TaskKind.PREFIX)) {
            tasks.put(task.address().path(), task);
        }
    }

    List<Resource> read(Function<Address, Findings> about, Findings general, Position setting) {
        // The tasks of other modules are read already, and may create tables too.
        learn(List.copyOf(tasks.values()));
        Collection<SourceFile> open = readers.keySet();
        // Columns go only from unknown to known, so a task is read at most once for each table that it asks for.
        for (int round = 0; !open.isEmpty() && round <= readers.size(); round++) {
            List<Resource> read = List.copyOf(open).parallelStream()
                    .filter(file -> edges.get() <= mostEdges)
                    .map(this::read)
                    .toList();
            if (edges.get() > mostEdges) {
                general.add(
                        Rule.LIMIT_EXCEEDED,
                        setting,
                        "The tasks have more edges together than the limit of " + mostEdges,
                        mostEdges < MOST_EDGES
                                ? "Give Maven more memory with -Xmx, up to 800 MB."
                                : "Split the project into modules.");
                return List.of();
            }
            read.forEach(task -> tasks.put(task.address().path(), task));
            open = round == 0 ? learnFirst(read) : learn(read);
        }
        List<Resource> own = tasks.values().stream()
                .filter(task -> estate.find(task.address()).isEmpty())
                .toList();
        own.forEach(task -> report(task, about));
        return own;
    }

    /** Also notes who asks for what. Then every table that is known so far is news to those who ask. */
    private Set<SourceFile> learnFirst(List<Resource> read) {
        for (SourceFile file : readers.keySet()) {
            facts(file.path())
                    .asked()
                    .forEach(id -> askers.computeIfAbsent(id, any -> new ArrayList<>(1))
                            .add(file));
        }
        Set<SourceFile> open = learn(read);
        created.keySet().forEach(id -> open.addAll(needing(id)));
        return open;
    }

    private List<SourceFile> needing(String id) {
        return askers.getOrDefault(id, List.of()).stream()
                .filter(file -> needs(file, id))
                .toList();
    }

    private TaskFacts facts(String path) {
        return TaskFacts.of(requireNonNull(tasks.get(path)));
    }

    private Resource read(SourceFile file) {
        Resource before = tasks.get(file.path());
        Map<String, Stored.Layout> known = before == null
                ? Map.of()
                : TaskFacts.of(before).asked().stream()
                        .filter(id -> created.containsKey(id) && needs(file, id))
                        .collect(toMap(id -> id, created::get));
        TaskReader reader = requireNonNull(readers.get(file)).knowing(known);
        Resource task = estate.derive(reader, file, answers -> reader.read(file, answers, Mentions.OFF));
        edges.addAndGet(TaskFacts.readingOf(task).flows().size()
                - (before == null ? 0 : TaskFacts.readingOf(before).flows().size()));
        return task;
    }

    /** What a task has made itself before it uses it, it need not be told. */
    private boolean needs(SourceFile file, String id) {
        return !creators.getOrDefault(id, Set.of()).contains(file.path());
    }

    /** Gives the tasks that must be read again. Tasks that disagree on a table's columns leave them unknown. */
    private Set<SourceFile> learn(List<Resource> read) {
        Set<String> ids = new LinkedHashSet<>();
        for (Resource task : read) {
            for (String id : TaskFacts.readingOf(task).created().keySet()) {
                creators.computeIfAbsent(id, any -> new TreeSet<>())
                        .add(task.address().path());
                ids.add(id);
            }
        }
        Set<SourceFile> open = new LinkedHashSet<>();
        for (String id : ids) {
            List<Stored.Layout> layouts = creators.getOrDefault(id, Set.of()).stream()
                    .map(path -> facts(path).reading().created().getOrDefault(id, Stored.Layout.UNKNOWN))
                    .toList();
            Stored.Layout layout =
                    layouts.stream().map(Stored.Layout::names).distinct().count() == 1
                            ? layouts.get(0)
                            : Stored.Layout.UNKNOWN;
            if (!layout.equals(created.put(id, layout))) {
                open.addAll(needing(id));
            }
        }
        return open;
    }

    private void report(Resource task, Function<Address, Findings> about) {
        Reading reading = TaskFacts.readingOf(task);
        if (!reading.findings().isEmpty()) {
            about.apply(task.address()).addAll(reading.findings());
        }
        Set<String> databases = new HashSet<>();
        for (Reading.Use use : reading.undeclared()) {
            Address table = Address.parse(use.table().id());
            if (created.containsKey(use.table().id())
                    || table.name().startsWith("pg_")
                    || estate.mayDeclare(table.name())) {
                continue;
            }
            if (Variables.areIn(table.segment(2))) {
                if (databases.add(table.segment(2))) {
                    String message =
                            "The database " + quote(table.segment(2)) + " is not known, so its tables are not checked";
                    String hint = "Give its value under 'parameters' in the entry under 'tasks'.";
                    about.apply(task.address()).add(Rule.MISSING_TABLE, use.at(), message, hint);
                }
            } else if (estate.find(Catalog.databaseOf(table)).isPresent()) {
                String message = "No file declares " + quote(use.table().label()) + ", and no task creates it";
                String hint = Variables.areIn(table.name())
                        ? "Give the parameter's value under 'parameters' in the entry under 'tasks'."
                        : estate.spellings(Catalog.TABLE, table.scope())
                                .suggest(table.name(), "Declare or import it, so that its columns are checked.");
                about.apply(task.address()).add(Rule.MISSING_TABLE, use.at(), message, hint);
            }
        }
    }
}
