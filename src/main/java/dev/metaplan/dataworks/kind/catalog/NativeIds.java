package dev.metaplan.dataworks.kind.catalog;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.Objects.requireNonNullElse;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.DatabaseSpec;
import dev.metaplan.dataworks.spec.Items;
import dev.metaplan.dataworks.spec.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Links the ids of crawled objects to the external databases that declare them by {@code id}, and back. */
public final class NativeIds {
    public static final String DATABASE_ID =
            "(?!custom[-_])[a-z0-9_]+-((database|project)(:[^:]*){2}:[^:]+|schema(:[^:]*){2}(:[^:]+){2})";
    private static final Pattern TABLE_OR_COLUMN =
            Pattern.compile("(?!custom[-_])([a-z0-9_]+)-(?:table|column)((?::[^:]*){5})(?::(.+))?");
    private static final Estate.Grouping BY_ID = new Estate.Grouping(
            Catalog.DATABASE,
            database -> List.of(new DatabaseSpec(database.spec()).id().text()));

    private NativeIds() {}

    /** The parts of the id of a native table, or of a column. The column is empty for a table. */
    public record Parts(String tableId, String column) {
        public String table() {
            return tableId.substring(tableId.lastIndexOf(':') + 1);
        }
    }

    public static Optional<Parts> parse(String id) {
        Matcher parts = TABLE_OR_COLUMN.matcher(id);
        return parts.matches()
                ? Optional.of(
                        new Parts(parts.group(1) + "-table" + parts.group(2), requireNonNullElse(parts.group(3), "")))
                : Optional.empty();
    }

    public static Optional<Resource> database(String id, Estate estate) {
        return estate.where(BY_ID, id).stream().findFirst();
    }

    /** The declared table with this id. */
    public static Optional<Resource> table(Parts id, Estate estate) {
        return database(Ids.parentOfNativeTable(id.tableId()), estate)
                .flatMap(database ->
                        estate.find(Address.of(Catalog.TABLE, database.address().path(), id.table())));
    }

    /** The id of a table whose database has one. */
    public static Optional<String> of(Address table, Estate estate) {
        return estate.find(new Address(Catalog.DATABASE, table.scope()))
                .map(database -> new DatabaseSpec(database.spec()).id().text())
                .filter(id -> !id.isEmpty())
                .map(id -> tableId(id, table.name()));
    }

    public static String tableId(String databaseId, String name) {
        return databaseId.replaceFirst("-(database|project|schema):", "-table:")
                + (databaseId.matches("[^:]*-schema:.*") ? ":" : "::")
                + name;
    }

    /** The service tells primary and foreign keys for MaxCompute alone. */
    public static boolean hidesKeys(String id) {
        return !id.isEmpty() && !id.startsWith("maxcompute-");
    }

    public static boolean hidesKeys(Address table, Estate estate) {
        return estate.find(new Address(Catalog.DATABASE, table.scope()))
                .filter(database ->
                        hidesKeys(new DatabaseSpec(database.spec()).id().text()))
                .isPresent();
    }

    /** Warns if the id is in a declared database, which lacks its table or one of these columns. */
    public static void check(Node id, List<Node> columns, Estate estate, Findings findings) {
        Parts parts = parse(id.text()).orElse(null);
        Resource database = parts == null
                ? null
                : database(Ids.parentOfNativeTable(parts.tableId()), estate).orElse(null);
        if (parts == null || database == null) {
            return;
        }
        String again = "If it is new, import the crawled tables again.";
        Optional<Resource> table = table(parts, estate);
        if (table.isEmpty() && !estate.mayDeclare(parts.table())) {
            findings.add(
                    Rule.NOT_CRAWLED,
                    id.at(),
                    database.address() + " has no table " + quote(parts.table()),
                    estate.spellings(Catalog.TABLE, database.address().path()).suggest(parts.table(), again));
        }
        Items<ColumnSpec> known = new TableSpec(table.<Node>map(Resource::spec).orElse(Scalar.ABSENT)).columns();
        Stream.concat(Stream.of(new Scalar(parts.column(), Scalar.Type.TEXT, id.span())), columns.stream())
                .filter(name -> !name.text().isEmpty()
                        && !known.isEmpty()
                        && !known.named(name.text()).isKnown())
                .forEach(name -> findings.add(
                        Rule.NOT_CRAWLED,
                        name.at(),
                        table.orElseThrow().address() + " has no column " + quote(name.text()),
                        Wording.suggest(name.text(), known.names(), again)));
    }
}
