package dev.metaplan.dataworks.model.kind.catalog;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Objects.requireNonNullElse;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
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
            database -> idOf(database).isEmpty() ? List.of() : List.of(folded(tableId(idOf(database), ""))));
    private static final Estate.Grouping ANNOTATIONS = new Estate.Grouping(
            Catalog.ANNOTATION,
            annotation -> List.of(folded(annotation.address().path())));
    private static final Estate.Grouping IN_ANY_CASE =
            new Estate.Grouping(Catalog.TABLE, table -> List.of(table.address().folded()));

    private NativeIds() {}

    /** The parts of the id of a native table, or of a column. The column is empty for a table. */
    public record Parts(String tableId, String column) {
        public String table() {
            return tableId.substring(tableId.lastIndexOf(':') + 1);
        }
    }

    public static Optional<Parts> parse(String id) {
        if (!id.contains(":")) {
            return Optional.empty();
        }
        Matcher parts = TABLE_OR_COLUMN.matcher(id);
        return parts.matches()
                ? Optional.of(
                        new Parts(parts.group(1) + "-table" + parts.group(2), requireNonNullElse(parts.group(3), "")))
                : Optional.empty();
    }

    /** What holds a native table. A level that its type lacks is empty. */
    public record Levels(String type, String instance, String catalog, String database, String schema) {}

    /** The levels that one data source reaches. */
    public record Server(String instance, String catalog, String database) {
        /** An instance goes by its id or by its encoded JDBC URL, and one of these says nothing of the other. */
        public boolean mayBe(Server other) {
            return (agree(instance, other.instance)
                            || Stream.of(instance, other.instance).anyMatch(name -> name.contains("%")))
                    && agree(catalog, other.catalog)
                    && agree(database, other.database);
        }
    }

    /** Whether two names may be of one level. An empty one may be any. */
    public static boolean agree(String one, String other) {
        return one.isEmpty() || other.isEmpty() || one.equalsIgnoreCase(other);
    }

    public static Levels levels(String tableId) {
        String[] parts = folded(tableId).split(":", -1);
        return new Levels(parts[0].replaceFirst("-table$", ""), parts[1], parts[2], parts[3], parts[4]);
    }

    /**
     * The same for all spellings of one table's id; any other text stays as it is. MaxCompute gives its default schema only where
     * schemas are switched on, and the service sometimes gives an account where MaxCompute and DLF have no instance.
     */
    public static String folded(String tableId) {
        if (!foldsCase(tableId)) {
            return tableId;
        }
        return tableId.toLowerCase(Locale.ROOT)
                .replaceFirst("^(maxcompute|dlf)-table:[^:]*", "$1-table:")
                .replaceFirst("^maxcompute-table::[^:]*(:[^:]*):(?:default(?=:))?", "maxcompute-table::$1:");
    }

    private static boolean foldsCase(String tableId) {
        return tableId.startsWith("maxcompute-table:")
                || tableId.startsWith("dlf-table:")
                || tableId.startsWith("hms-table:");
    }

    private static String idOf(Resource database) {
        return database.spec().text(Keys.ID);
    }

    /** The Database with this id, in this spelling if there is one. */
    public static Optional<Resource> database(String id, Estate estate) {
        return databases(id, estate).findFirst();
    }

    private static Stream<Resource> databases(String id, Estate estate) {
        return estate.where(BY_ID, folded(tableId(id, ""))).stream()
                .sorted(Comparator.comparing(database -> !idOf(database).equals(id)));
    }

    /** The declared table with this id. */
    public static Optional<Resource> table(Parts id, Estate estate) {
        return databases(Ids.parentOfNativeTable(id.tableId()), estate)
                .map(database -> Address.of(Catalog.TABLE, database.address().path(), id.table()))
                .flatMap(address -> estate
                        .find(address)
                        .or(() -> foldsCase(id.tableId())
                                ? estate.where(IN_ANY_CASE, address.folded()).stream()
                                        .findFirst()
                                : Optional.empty())
                        .stream())
                .findFirst();
    }

    /** Those of one table, however they spell its id. */
    public static List<Resource> annotations(String tableId, Estate estate) {
        return estate.where(ANNOTATIONS, folded(tableId));
    }

    /** The id of a table whose database has one, as its annotation spells it. */
    public static Optional<String> of(Address table, Estate estate) {
        return estate.find(Catalog.databaseOf(table))
                .map(NativeIds::idOf)
                .filter(id -> !id.isEmpty())
                .map(id -> tableId(id, table.name()))
                .map(id -> asAnnotated(id, estate));
    }

    public static String asAnnotated(String tableId, Estate estate) {
        return annotations(tableId, estate).stream()
                .map(annotation -> annotation.address().path())
                .findFirst()
                .orElse(tableId);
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
        return estate.find(Catalog.databaseOf(table))
                .filter(database -> hidesKeys(idOf(database)))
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
        String again = "If it is new, import the tables again. If it is gone, remove this.";
        Optional<Resource> table =
                table(parts, estate).filter(found -> found.address().name().equals(parts.table()));
        if (table.isEmpty() && !estate.mayDeclare(parts.table())) {
            findings.add(
                    Rule.NOT_CRAWLED,
                    id.at(),
                    database.address() + " has no table " + quote(parts.table()),
                    estate.spellings(Catalog.TABLE, database.address().path()).suggest(parts.table(), again));
        }
        Items<ColumnSpec> known = new TableSpec(table.<Node>map(Resource::spec).orElse(Scalar.ABSENT)).columns();
        table.ifPresent(found -> columns.forEach(name -> Catalog.mentionColumn(name, found, findings.mentions())));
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
