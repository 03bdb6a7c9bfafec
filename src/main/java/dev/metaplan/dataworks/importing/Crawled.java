package dev.metaplan.dataworks.importing;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.Comparator.comparing;

import dev.metaplan.dataworks.api.Call;
import dev.metaplan.dataworks.api.Client;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.catalog.Casing;
import dev.metaplan.dataworks.kind.catalog.Listings;
import dev.metaplan.dataworks.kind.catalog.NativeIds;
import dev.metaplan.dataworks.kind.catalog.TableCalls;
import dev.metaplan.dataworks.schema.Numeric;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.Keys;
import dev.metaplan.dataworks.spec.TableSpec;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads what DataWorks has crawled. Where it cannot know, it fails, and never answers "no tables". */
record Crawled(Client client, String projectId) {
    private static final Set<String> WITH_SCHEMAS =
            Set.of("maxcompute", "holo", "postgresql", "sqlserver", "hybriddb_for_postgresql", "oracle");

    /** The ids of the databases behind a data source, or of their schemas. A doubt goes to the listener. */
    List<String> databasesOf(String dataSource, Consumer<String> doubt) {
        Node crawler = crawlerOf(dataSource);
        String about = "The crawler of the data source " + quote(dataSource);
        String status = crawler.text("LastRunStatus");
        if (status.isEmpty()) {
            throw new Failure(
                    about + " has never run, so its tables are not known. Run it in Data Map, and import again.");
        } else if (crawler.text("Status").equals("INVALID")) {
            doubt.accept(about + " is no longer valid. What it collected may be old.");
        } else if (!status.equals("SUCCESS")) {
            doubt.accept(about + " is in the state " + status + ". What it collected may be old or incomplete.");
        }
        List<String> databases = below(crawler.text("MetaEntityId")).toList();
        if (databases.isEmpty()) {
            throw new Failure(about + " has collected no database; its last run is in the state " + status
                    + ". Check its scope in Data Map, and run it.");
        }
        return databases;
    }

    private Node crawlerOf(String name) {
        List<Node> all = client.pages()
                .listOfExisting(
                        Call.get("ListDataSources", Call.Nature.READ).inQuery("ProjectId", projectId), "DataSources");
        Node source = all.stream()
                .filter(item -> item.text("Name").equals(name))
                .findFirst()
                .orElseThrow(() -> new Failure("The workspace has no data source " + quote(name) + ". "
                        + Wording.suggest(
                                name,
                                all.stream().map(item -> item.text("Name")).toList(),
                                "Add it in the console first.")));
        List<String> ids = source.get("DataSource").items().stream()
                .map(entry -> entry.text("Id"))
                .toList();
        Call call = Call.post("ListCrawlers", Call.Nature.READ)
                .inBody("ProjectId", projectId)
                .inBody("DataSourceIds", String.join(",", ids));
        // Jobs read the production side of a data source, so the crawler of the other side says nothing about them.
        List<Node> crawlers = client.pages().listOfExisting(call, "Crawlers").stream()
                .filter(crawler -> ids.contains(crawler.text("DataSourceId")))
                .toList();
        return crawlers.stream()
                .filter(crawler -> !crawler.text("EnvType").equalsIgnoreCase("Dev"))
                .min(comparing(crawler -> crawler.text("Status").equals("INVALID")))
                .orElseThrow(
                        () -> new Failure(
                                "The data source " + quote(name) + " has no crawler"
                                        + (crawlers.isEmpty() ? "" : " for production")
                                        + ", so its tables are not known. Add one in Data Map, or import its scripts with dataworks.from."));
    }

    /** The databases and schemas that hold tables, at or below an id. */
    Stream<String> below(String id) {
        String head = id.split(":", -1)[0];
        String type = head.replaceFirst("-.*", "");
        if (head.endsWith("-schema")) {
            return Stream.of(id);
        } else if (head.endsWith("-database") || head.endsWith("-project")) {
            List<String> schemas = WITH_SCHEMAS.contains(type) ? ids("ListSchemas", "Schemas", id) : List.of();
            return schemas.isEmpty() && (type.equals("maxcompute") || !WITH_SCHEMAS.contains(type))
                    ? Stream.of(id)
                    : schemas.stream();
        }
        boolean hasCatalogs = head.equals("dlf") || head.equals("starrocks");
        return (hasCatalogs ? ids("ListCatalogs", "Catalogs", id) : ids("ListDatabases", "Databases", id))
                .stream().flatMap(this::below);
    }

    private List<String> ids(String action, String key, String parent) {
        return list(action, key, parent).stream().map(item -> item.text("Id")).toList();
    }

    private List<Node> list(String action, String key, String parent) {
        return client.pages().list(Call.get(action, Call.Nature.READ).inQuery("ParentMetaEntityId", parent), key);
    }

    List<Node> tables(String databaseId) {
        return list("ListTables", "Tables", databaseId);
    }

    Optional<Node> table(String id) {
        return client.find(
                        Call.get("GetTable", Call.Nature.READ).inQuery("Id", id),
                        "Table",
                        () -> new Listings(client).hasNativeTable(id))
                .map(Node.class::cast);
    }

    /** It has no columns if the service lists none. */
    Mapping spec(Node table) {
        String id = table.text("Id");
        List<Mapping> columns = new TableCalls(client)
                .columns(id).stream()
                        .sorted(Comparator.comparing(
                                column -> Numeric.parse(column.text("Position")).orElse(BigDecimal.ZERO)))
                        .map(listed -> column(listed, table, !NativeIds.hidesKeys(id)))
                        .toList();
        return Casing.pick(table, Keys.COMMENT)
                .with(Keys.ATTRIBUTES, Casing.pick(table, TableSpec.TABLE_TYPE, TableSpec.PARTITION_KEYS))
                .with(Keys.COLUMNS, Sequence.of(columns));
    }

    private static Mapping column(Node listed, Node table, boolean withKeys) {
        Mapping flags =
                withKeys ? Casing.pick(listed, ColumnSpec.PRIMARY_KEY, ColumnSpec.FOREIGN_KEY) : Mapping.empty();
        boolean partitions = listed.get("PartitionKey").isTrue()
                || table.get("PartitionKeys").texts().contains(listed.text("Name"));
        return NewFiles.plus(
                        Casing.pick(listed, Keys.NAME, Keys.TYPE, Keys.COMMENT),
                        flags.filter(flag -> flag.value().isTrue()))
                .with(ColumnSpec.PARTITION_KEY, partitions ? Scalar.of(true) : Scalar.ABSENT);
    }
}
