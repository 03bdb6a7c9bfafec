package dev.metaplan.dataworks.model.kind.task;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.ReadFromCode;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.HasEdges;
import dev.metaplan.dataworks.model.kind.table.TableKind;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.sql.script.Flow;
import dev.metaplan.dataworks.sql.script.Folding;
import dev.metaplan.dataworks.sql.script.Journal;
import dev.metaplan.dataworks.sql.script.Reading;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import dev.metaplan.dataworks.text.source.FileChoice;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files under {@code tasks}. */
public final class TaskKind extends Kind implements ReadFromCode, HasEdges, HasEdges.OnDemand, Reviewed {
    static final String PREFIX = "task";
    private static final String EDGES = "edges";
    private static final int NAMES_SHOWN = 8;
    private static final long MOST_FOLDED = 20_000_000;
    private static final Estate.Grouping BY_TABLE_READ = by(flow -> flow.from().table());
    private static final Estate.Grouping BY_TABLE_WRITTEN = by(Flow::table);

    public TaskKind() {
        super(
                "Task",
                PREFIX,
                "A file of SQL, of shell commands or of a batch sync.",
                Struct.of(Field.of(EDGES, new MapOf(Text.ANY), "How each column bears on another.")),
                List.of(),
                Capability.MOVES_DATA);
    }

    private static Estate.Grouping by(Function<Flow, String> table) {
        return new Estate.Grouping(
                PREFIX, task -> TaskFacts.flowsOf(task).map(table).distinct().toList());
    }

    @Override
    public Field setting() {
        return Field.of(
                "tasks",
                ListOf.ordered(TaskEntry.SHAPE),
                "The SQL, shell and batch sync files to check and to follow columns through.");
    }

    @Override
    public FileChoice files(Node entries) {
        return TaskFiles.of(entries);
    }

    @Override
    public List<Resource> read(Code code, Estate earlier, Function<Address, Findings> about, Findings general) {
        return new AllTasks(new EntryFiles(code, earlier, general).readers(), earlier)
                .read(about, general, code.entries().at());
    }

    @Override
    public Stream<Use> undeclared(Estate estate) {
        Set<String> created = createdBy(estate.all(PREFIX));
        return estate.all(PREFIX).stream()
                .flatMap(task -> TaskFacts.readingOf(task).undeclared().stream()
                        .filter(use -> !created.contains(use.table().id()))
                        .map(use -> new Use(
                                task.address(), Address.parse(use.table().id()), use.at())));
    }

    private static Set<String> createdBy(List<Resource> tasks) {
        return tasks.stream()
                .flatMap(task -> TaskFacts.readingOf(task).created().keySet().stream())
                .collect(toCollection(HashSet::new));
    }

    @Override
    public Address addressOf(String path) {
        return new Address(PREFIX, path);
    }

    @Override
    public void mention(Resource task, SourceFile file, Estate estate, Mentions mentions) {
        TaskMentions.read(task, file, estate, mentions);
    }

    @Override
    public void mention(Node entries, Estate estate, Mentions mentions) {
        entries.items()
                .forEach(entry -> TableKind.database(new TaskEntry(entry).database(), estate, new Findings(mentions)));
    }

    @Override
    public List<Edge> edges(Resource task, Estate estate) {
        TaskFacts facts = TaskFacts.of(task);
        return facts.reading().flows().stream()
                .map(flow -> facts.edge(task.address(), flow))
                .toList();
    }

    @Override
    public List<Asset> undeclaredStarts(Resource task, Estate estate) {
        return TaskFacts.flowsOf(task)
                .filter(flow -> flow.from().how().carriesData())
                .map(flow -> flow.from().table())
                .distinct()
                .map(table -> new Asset(table, ""))
                .filter(table -> table.resource(estate).isEmpty())
                .toList();
    }

    @Override
    public List<Reading.Unread> unread(Resource task) {
        return TaskFacts.readingOf(task).unread();
    }

    @Override
    public Map<String, String> dataSources(Resource task) {
        return TaskFacts.of(task).targets().values().stream()
                .collect(toMap(Edge.Target::dataSource, Edge.Target::type, (first, second) -> first));
    }

    @Override
    public Optional<String> groupOf(Asset asset, Estate estate) {
        return Optional.of(asset.holder());
    }

    @Override
    public List<Resource> mayRead(String table, Estate estate) {
        return estate.where(BY_TABLE_READ, table);
    }

    @Override
    public Optional<List<Resource>> mayWrite(Asset asset, Estate estate) {
        return Optional.of(asset.holder())
                .filter(holder -> asset.databaseAddress().isPresent())
                .map(table -> estate.where(BY_TABLE_WRITTEN, table));
    }

    /** A table that a task creates is a step if something goes into it and some other table is filled from it. */
    @Override
    public Stream<Edge> betweenEnds(List<Resource> all, Estate estate) {
        List<Flow> flows = all.stream()
                .flatMap(TaskFacts::flowsOf)
                .filter(flow -> !flow.table().isEmpty())
                .toList();
        Set<String> steps = createdBy(all);
        List<Flow> between = flows.stream()
                .filter(flow -> !flow.table().equals(flow.from().table()))
                .toList();
        steps.retainAll(between.stream().map(Flow::table).collect(toSet()));
        steps.retainAll(between.stream().map(flow -> flow.from().table()).collect(toSet()));
        Map<String, List<Flow>> byTask;
        try {
            byTask = Folding.of(flows, steps::contains, MOST_FOLDED).stream()
                    .collect(groupingBy(flow -> flow.at().file()));
        } catch (Unreadable e) {
            throw new Failure(
                    "The graph is not written: " + e.getMessage() + ". Declare the tables that tasks create.", e);
        }
        return all.stream()
                .flatMap(task -> Journal.distinct(
                                byTask.getOrDefault(task.address().path(), List.of()))
                        .stream()
                        .map(flow -> TaskFacts.of(task).edge(task.address(), flow)));
    }

    @Override
    public Node compared(Resource task) {
        Map<String, Set<How>> ways = new TreeMap<>();
        edges(task, Estate.of(List.of())).stream()
                .filter(edge -> edge.how() != How.READ)
                .forEach(edge -> ways.computeIfAbsent(
                                name(edge.from()) + " -> " + name(edge.to()), any -> EnumSet.noneOf(How.class))
                        .add(edge.how()));
        Map<String, Node> words = new LinkedHashMap<>();
        ways.forEach((edge, how) ->
                words.put(edge, Scalar.of(how.stream().map(Wording::word).collect(joining(", ")))));
        return Mapping.empty().with(EDGES, Mapping.of(words));
    }

    private static String name(Asset asset) {
        return asset.isWhole() ? asset.label() : asset.label() + "." + asset.column();
    }

    /** After an edit of the task its stars cannot be paired, unless there are as many. */
    @Override
    public List<String> risksBetween(Resource before, Resource after) {
        List<Reading.Star> old = TaskFacts.readingOf(before).stars();
        List<Reading.Star> now = TaskFacts.readingOf(after).stars();
        return IntStream.range(0, old.size() == now.size() ? now.size() : 0)
                .filter(i -> !old.get(i).names().equals(now.get(i).names()))
                .mapToObj(i -> "The * on line " + now.get(i).at().line() + " "
                        + change(old.get(i).names(), now.get(i).names()) + ".")
                .distinct()
                .toList();
    }

    private static String change(List<String> before, List<String> after) {
        String difference = Stored.Layout.difference(before, after, "now also gives", "no longer gives", NAMES_SHOWN);
        List<String> moved = IntStream.range(0, Math.min(before.size(), after.size()))
                .filter(i -> !before.get(i).equals(after.get(i)))
                .mapToObj(i -> quote(after.get(i)))
                .toList();
        return difference.isEmpty()
                ? "gives its columns in another order: " + Wording.some(moved, NAMES_SHOWN) + " change places"
                : difference;
    }
}
