package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.exchange.importing.TableImport.DATABASE;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.exchange.edit.Rewrite;
import dev.metaplan.dataworks.exchange.edit.SettingList;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.datasource.DataSources;
import dev.metaplan.dataworks.model.kind.datasource.ListedDataSource;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.kind.task.TaskEntry;
import dev.metaplan.dataworks.model.kind.task.TaskType;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.source.FileChoice;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps an entry under {@code tasks} for each folder of pulled tasks that no other entry reads. An entry that is there is the user's. */
final class TaskEntries {
    private static final Field SETTING = Kinds.CODE.setting();

    private final TaskImport pull;
    private final TaskFolder folder;
    private final Importer importer;
    private final DataSources dataSources;

    TaskEntries(TaskImport pull, TaskFolder folder) {
        this.pull = pull;
        this.folder = folder;
        this.importer = pull.importer;
        this.dataSources = new DataSources(pull.service.session());
    }

    /** Takes the tasks that the folder has after the pull. Returns how many entries it adds and drops. */
    int follow(Collection<PulledTask> tasks) {
        Node entries = pull.project.settings().code();
        FileChoice read = Kinds.CODE.files(entries);
        Map<String, List<PulledTask>> unread = tasks.stream()
                .filter(task -> !read.takes(task.path()))
                .collect(groupingBy(task -> patternFor(task.path()), TreeMap::new, toList()));
        List<Mapping> added = unread.entrySet().stream()
                .map(group -> entry(group.getKey(), group.getValue()))
                .toList();
        // A pattern that matches nothing is an error.
        Set<String> emptied = folder.pulled.values().stream()
                .map(task -> patternFor(task.path()))
                .collect(toCollection(HashSet::new));
        Stream.concat(tasks.stream().map(PulledTask::path), othersCode())
                .map(this::patternFor)
                .forEach(emptied::remove);
        Predicate<Node> dropped = entry -> emptied.contains(patternsOf(entry));
        int edits =
                added.size() + (int) entries.items().stream().filter(dropped).count();
        if (edits > 0 && importer.mode.checksOnly()) {
            importer.note("The entries under 'tasks' do not match the folders of " + folder.name + ".");
        } else if (edits > 0) {
            Optional<Rewrite.FileChange> change = importer.sources
                    .projectFileAmong(pull.project.files())
                    .flatMap(file -> new SettingList(file, SETTING).change(added, dropped));
            if (change.isPresent()) {
                new SourceWriter(importer.sources).change(List.of(change.get()));
                importer.log.info("Edited 'tasks' in " + change.get().before().path() + ".");
            } else {
                importer.problem(SourceDirectory.PROJECT_FILE + " cannot be edited. Under 'tasks', add "
                        + Sequence.of(added) + " and remove each entry that matches no file.");
            }
        }
        return edits;
    }

    private Stream<String> othersCode() {
        Set<SourceFile> ours = folder.pulled.values().stream()
                .flatMap(task -> task.files().stream())
                .collect(toSet());
        return pull.project.files().stream()
                .filter(file -> file.path().startsWith(folder.name + "/") && !ours.contains(file))
                .map(SourceFile::path);
    }

    private static String patternsOf(Node entry) {
        Node files = entry.get(TaskEntry.FILES);
        return files.text() + String.join(",", files.texts());
    }

    /** That of the first folder on its path below the pull's own. */
    private String patternFor(String path) {
        int slash = path.indexOf('/', folder.name.length() + 1);
        return (slash < 0 ? folder.name : path.substring(0, slash) + "/**") + "/*." + TaskType.ENDINGS;
    }

    private Mapping entry(String pattern, List<PulledTask> tasks) {
        Mapping entry = Mapping.empty().with(TaskEntry.FILES, pattern);
        // The FlowSpec file tells the reader which tasks are Spark's.
        Optional<Dialect> dialect = tasks.stream()
                .flatMap(task -> task.type().dialect().stream())
                .min(comparing(found -> found == Dialect.SPARK));
        String dataSource = tasks.get(0).dataSource();
        Optional<Address> home = dialect.flatMap(spoken -> home(dataSource, spoken));
        if (home.isEmpty()
                && (dialect.isPresent()
                        || tasks.stream().anyMatch(task -> task.type().isShell()))) {
            importer.note("DataWorks does not tell in which Database " + pattern
                    + " runs. Until you add 'database' to its entry under 'tasks', its scripts give unread-sql.");
        }
        if (home.isEmpty()) {
            return entry;
        }
        Mapping placed = entry.with(TableSpec.DATABASE, home.get().path());
        boolean implied = TaskEntry.dialectOf(home.get().segment(0)).equals(dialect);
        return implied ? placed : placed.with(TaskEntry.DIALECT, Wording.word(dialect.orElseThrow()));
    }

    /** The Database that a data source starts in. If none is declared, it declares one. */
    private Optional<Address> home(String dataSource, Dialect dialect) {
        Optional<ListedDataSource> source = dataSources.find(DataSources.prod(dataSource));
        String type = dialect != Dialect.SPARK
                ? Wording.word(dialect)
                : source.map(ListedDataSource::type)
                        .filter(own -> Engine.of(own) != Engine.UNKNOWN)
                        .orElse("hive");
        Engine engine = Engine.of(type);
        String name = source.map(ListedDataSource::database)
                .filter(given -> given.matches("[^/$]+"))
                .orElse(source.isPresent() && engine == Engine.HIVE ? "default" : "");
        List<Resource> databases = importer.resources().stream()
                .filter(known -> known.address().prefix().equals(DATABASE))
                .toList();
        List<Resource> linked = databases.stream()
                .filter(known -> ScriptDatabases.dataSourcesOf(known).contains(dataSource))
                .toList();
        List<Resource> alike = databases.stream()
                .filter(known -> Engine.of(known.address().segment(0)) == engine)
                .toList();
        List<Resource> named = (linked.isEmpty() ? alike : linked)
                .stream().filter(known -> isNamed(known.address(), name)).toList();
        List<Resource> found = named.isEmpty() ? linked : named;
        if (found.size() == 1) {
            if (linked.isEmpty()) {
                importer.note("Add " + quote(dataSource) + " to 'dataSource' of "
                        + found.get(0).address() + ", so that jobs and batch syncs are followed through it.");
            }
            return Optional.of(found.get(0).address()).filter(address -> isEverywhere(found.get(0)));
        } else if (!found.isEmpty() || name.isEmpty()) {
            return Optional.empty();
        }
        // The projects of MaxCompute, and the databases of Hive, reach each other only within one instance.
        String server = engine == Engine.MAXCOMPUTE || engine == Engine.HIVE
                ? alike.stream()
                        .findFirst()
                        .map(known -> known.address().scope())
                        .orElse(type + "/main")
                : type + "/" + (engine == Engine.POSTGRESQL ? name : dataSource);
        Address fresh = Address.of(DATABASE, server, engine == Engine.POSTGRESQL ? "public" : name);
        if (!importer.claim(fresh)) {
            return Optional.empty();
        }
        importer.write(
                fresh,
                Mapping.of(DatabaseSpec.DATA_SOURCE, Sequence.ofTexts(List.of(dataSource))),
                Mapping.of(Keys.EXTERNAL, Scalar.of(true)));
        return Optional.of(fresh);
    }

    /** For a type with schemas, a Database is a schema and its instance is the database. */
    private static boolean isNamed(Address database, String name) {
        return database.name().equalsIgnoreCase(name)
                || (database.name().equals("public") && database.segment(1).equalsIgnoreCase(name));
    }

    /** An entry holds for every environment. */
    private boolean isEverywhere(Resource database) {
        return !Importer.isInFiles(database)
                || pull.project.estates().values().stream()
                        .allMatch(estate -> estate.find(database.address()).isPresent());
    }
}
