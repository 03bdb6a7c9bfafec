package dev.metaplan.dataworks.model.kind.task;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.script.Journal;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The reader or the writer of a batch sync.
 *
 * @param type as a data source has it, such as odps or mysql
 * @param values those of the task's parameters
 */
record SyncEnd(String type, Node parameter, Map<String, String> values) {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^}]*)}|\\$(\\w+)");
    private static final Pattern DATABASE_IN_URL =
            Pattern.compile("(?i)jdbc:\\w+://[^/;?]*(?:/|.*;DatabaseName=)([\\w-]+).*");
    private static final Pattern PARTITION_COLUMN = Pattern.compile("(?:^|[,/])\\h*(\\w+)\\h*=");
    private static final List<String> KEY_SETTINGS =
            List.of("rowkeyColumn", "primaryKey", "keyIndex", "valueIndex", "keyColumn", "keyIndexes");

    /** The keys that name what is read or written, in the order in which they are tried. */
    private static final List<String> PLACES =
            List.of("table", "topic", "object", "path", "index", "collectionName", "logstore");

    private static final List<String> DIGESTED =
            List.of("column", "where", "querySql", "partition", "preSql", "postSql", "writeMode", "truncate");

    /** Each reader of a job with its writer. */
    static List<List<SyncEnd>> pairsIn(Node job, Map<String, String> values) {
        List<List<SyncEnd>> pairs = new ArrayList<>();
        Node contents = job.get("job").get("content");
        for (Node content : contents instanceof Mapping ? List.of(contents) : contents.items()) {
            pairs.add(List.of(ofDataX(content.get("reader"), values), ofDataX(content.get("writer"), values)));
        }
        List<SyncEnd> ends = Stream.of("reader", "writer")
                .flatMap(category -> Stream.concat(
                        job.get("steps").items().stream()
                                .filter(step -> step.text("category").equalsIgnoreCase(category)),
                        Stream.of(job.get("configuration").get(category)).filter(Node::isKnown)))
                .map(step -> ofDataWorks(step, values))
                .toList();
        return ends.size() == 2 ? Lists.plus(pairs, ends) : pairs;
    }

    private static SyncEnd ofDataX(Node plugin, Map<String, String> values) {
        return new SyncEnd(
                plugin.text(Keys.NAME).toLowerCase(Locale.ROOT).replaceFirst("(jdbc)?(reader|writer)$", ""),
                plugin.get("parameter"),
                values);
    }

    /** Of a step, or of an end in DataWorks' first form. */
    private static SyncEnd ofDataWorks(Node step, Map<String, String> values) {
        return new SyncEnd(
                step.get("stepType").or(step.get("plugin")).text().toLowerCase(Locale.ROOT),
                step.get("parameter"),
                values);
    }

    /** A column is a text, or a mapping with a name. */
    static String nameOf(Node column) {
        return (column instanceof Mapping ? column.text(Keys.NAME) : column.text())
                .strip()
                .replaceAll("^[`\"\\[]|[`\"\\]]$", "");
    }

    /** The values of a key, of the end itself or of any of its connections. Each may be a list. */
    List<Node> all(String key) {
        Node connection = parameter.get("connection");
        return Stream.concat(Stream.of(parameter, connection), connection.items().stream())
                .map(holder -> holder.get(key))
                .flatMap(value -> value instanceof Sequence ? value.items().stream() : Stream.of(value))
                .filter(value -> value.isKnown() && !value.isEmpty())
                .toList();
    }

    String filled(Node text) {
        return PARAMETER
                .matcher(text.text())
                .replaceAll(use -> {
                    String name = use.group(use.group(1) != null ? 1 : 2);
                    return Matcher.quoteReplacement(values.getOrDefault(name, "${" + name + "}"));
                })
                .strip();
    }

    /** At least one, whose text is empty where the end names none. */
    List<Node> tables() {
        return PLACES.stream()
                .map(this::all)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of(Scalar.of("").withSpan(parameter.span())));
    }

    boolean hasTables() {
        return !all("table").isEmpty();
    }

    /** Some writers take them as one text. */
    List<Node> columns() {
        Node listed = parameter.get("column");
        return listed instanceof Scalar text && !text.isEmpty()
                ? Stream.of(text.text().split(","))
                        .<Node>map(name -> text.withText(name.strip()))
                        .toList()
                : listed.items();
    }

    /** Whether a writer's n-th column gets the n-th value. It does not if some values go to a key, or if a column is computed or a parameter. */
    boolean pairsByPosition() {
        return KEY_SETTINGS.stream().allMatch(key -> all(key).isEmpty())
                && columns().stream()
                        .map(this::filled)
                        .noneMatch(column -> column.contains("=") || Variables.areIn(column));
    }

    /** The columns that the partitions of MaxCompute or Hive are given by, as in {@code ds=1,hh=2}. Each has the place of its text. */
    List<Node> partitionColumns() {
        return all("partition").stream()
                .filter(partition -> leavesOutPartitions() && !partition.text().contains("/*"))
                .flatMap(partition -> PARTITION_COLUMN
                        .matcher(filled(partition))
                        .results()
                        .<Node>map(found -> Scalar.of(found.group(1)).withSpan(partition.span())))
                .toList();
    }

    Grammar grammar() {
        return Grammar.of(
                TaskEntry.dialectOf(type).or(() -> Dialect.named(type)).orElse(Dialect.MIXED));
    }

    /** Whether its columns are SQL. */
    boolean isDatabase() {
        return hasTables() && !leavesOutPartitions();
    }

    /** The columns that its star does not stand for. */
    List<String> leftOut(Stored.Layout layout) {
        return leavesOutPartitions() ? layout.partitions() : List.of();
    }

    private boolean leavesOutPartitions() {
        return Engine.of(type) == Engine.MAXCOMPUTE || Engine.of(type) == Engine.HIVE;
    }

    /** One that connects by itself goes by its type in parentheses, as a job's does. */
    String dataSource() {
        return all("datasource").stream().map(this::filled).findFirst().orElse("(" + type + ")");
    }

    /** Those that have its data source. DataX names none, so a Database of its engine must be the only one with the name that it gives. */
    List<Address> databases(Estate estate) {
        List<Resource> found = estate.where(Catalog.BY_DATA_SOURCE, dataSource());
        if (dataSource().startsWith("(")) {
            found = databaseName().stream()
                    .flatMap(name -> estate.named(Catalog.DATABASE, name).stream())
                    .filter(database -> Engine.of(database.address().segment(0)).mayBe(Engine.of(type)))
                    .toList();
            found = found.size() == 1 ? found : List.of();
        }
        return found.stream().map(Resource::address).toList();
    }

    private Optional<String> databaseName() {
        return Stream.concat(
                        Stream.of("project", "selectedDatabase", TableSpec.DATABASE)
                                .flatMap(key -> all(key).stream())
                                .map(this::filled),
                        all("jdbcUrl").stream()
                                .map(url -> DATABASE_IN_URL.matcher(filled(url)))
                                .filter(Matcher::matches)
                                .map(url -> url.group(1)))
                .findFirst();
    }

    /** Passwords and other settings of the connection are left out. */
    void digest(Journal journal) {
        journal.digest(type + " " + dataSource() + " " + databaseName().orElse(""));
        for (String key : Lists.concat(PLACES, DIGESTED)) {
            all(key).forEach(value -> journal.digest(key + Json.write(value).replaceAll("\\s+", " ")));
        }
    }
}
