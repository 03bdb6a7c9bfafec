package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.kind.table.TableShape;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.Keys;
import dev.metaplan.dataworks.spec.TableSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads what follows the name in CREATE TABLE. Clauses that the catalog has no field for are passed over. */
final class TableDefinition {
    private static final List<String> INDEX_KINDS =
            List.of("unique", "fulltext", "spatial", "vector", "local", "global", "clustered");
    private static final String UNNAMED_PARTITION = "_pt_col_0_";
    private static final List<String> STATEMENTS = List.of("select", "create", "alter", "drop", "use", "insert", ")");
    private static final Map<String, String> TEXT_CLAUSES = Map.of(
            "location",
            "location",
            "serde",
            "serializationLibrary",
            "inputformat",
            "inputFormat",
            "outputformat",
            "outputFormat");
    // Hive rewrites these by itself, so a file that declared them would never stay current.
    private static final Pattern STATISTIC = Pattern.compile(
            "transient_lastDdlTime|last_modified_(by|time)|numFiles|numRows|numPartitions|rawDataSize|totalSize|COLUMN_STATS_ACCURATE");

    private final Map<String, Mapping> columns = new LinkedHashMap<>();
    private final Map<String, Node> attributes = new LinkedHashMap<>();
    private final Map<String, Node> parameters = new LinkedHashMap<>();
    private String comment = "";

    private TableDefinition() {}

    static TableDefinition read(SqlTokens statement, boolean external) {
        if (statement.sees("like") || statement.sees("(", "like") || statement.sees("as")) {
            throw new SqlTokens.Unreadable("it takes its columns from elsewhere");
        }
        var table = new TableDefinition();
        table.attributes.put(TableSpec.TABLE_TYPE, Scalar.of(external ? "EXTERNAL_TABLE" : "TABLE"));
        List<SqlTokens> keys = new ArrayList<>();
        for (SqlTokens item : statement.list()) {
            if (isKey(item)) {
                keys.add(item);
            } else {
                table.column(item);
            }
        }
        if (table.columns.isEmpty()) {
            throw new SqlTokens.Unreadable("it has no columns");
        }
        while (!statement.atEnd()) {
            table.clause(statement);
        }
        keys.forEach(table::key);
        return table;
    }

    Mapping spec() {
        return Mapping.empty()
                .with(Keys.COMMENT, comment)
                .with(Keys.ATTRIBUTES, Mapping.of(attributes).with(TableShape.PARAMETERS, Mapping.of(parameters)))
                .with(Keys.COLUMNS, Sequence.of(List.copyOf(columns.values())));
    }

    /** Applies one action of ALTER TABLE if it adds a key, which is how Hive and phpMyAdmin dump them. */
    boolean alter(SqlTokens action) {
        boolean addsKey = action.accept("add") && isKey(action);
        if (addsKey) {
            key(action);
        }
        return addsKey;
    }

    /** Outside MySQL a column may be called key or index without quotes; an index is told by its list of columns. */
    private static boolean isKey(SqlTokens item) {
        if (item.seesAny(List.of("constraint", "primary key", "foreign key", "period for"))) {
            return true;
        }
        SqlTokens ahead = item.copy();
        boolean index = false;
        while (ahead.acceptAny(INDEX_KINDS)) {
            index = true;
        }
        index |= ahead.acceptAny(List.of("key", "index", "check"));
        if (index && !ahead.atEnd() && !ahead.sees("(") && !ahead.sees("using")) {
            ahead.take();
        }
        return index && (ahead.sees("using") || ahead.seesListOfNames());
    }

    private String column(SqlTokens item) {
        Mapping column = ColumnDefinition.read(item);
        String name = column.text(Keys.NAME);
        if (columns.putIfAbsent(name.toLowerCase(Locale.ROOT), column) != null) {
            throw new SqlTokens.Unreadable("it has two columns called " + quote(name));
        }
        return name;
    }

    private void key(SqlTokens item) {
        while (!item.atEnd() && !item.sees("primary", "key") && !item.sees("foreign", "key")) {
            item.skip();
        }
        if (!item.atEnd()) {
            String flag = item.sees("primary") ? ColumnSpec.PRIMARY_KEY : ColumnSpec.FOREIGN_KEY;
            while (!item.sees("(")) {
                item.skip();
            }
            item.list().forEach(part -> mark(part.name(), flag));
        }
    }

    private void mark(String name, String flag) {
        if (columns.computeIfPresent(name.toLowerCase(Locale.ROOT), (key, column) -> column.with(flag, Scalar.of(true)))
                == null) {
            throw new SqlTokens.Unreadable("a key names " + quote(name) + ", which is not a column");
        }
    }

    private void clause(SqlTokens statement) {
        if (statement.accept("comment")) {
            describe(statement.string());
        } else if (statement.accept("auto", "partitioned", "by")) {
            statement.list().forEach(this::generatedPartition);
        } else if (statement.accept("partitioned", "by")) {
            statement.list().forEach(item -> mark(column(item), ColumnSpec.PARTITION_KEY));
        } else if (statement.accept("tblproperties")) {
            for (SqlTokens property : statement.list()) {
                String name = property.name();
                if (name.equals("comment")) {
                    describe(property.string());
                } else {
                    parameters.put(name, Scalar.of(property.string()));
                }
            }
            parameters.keySet().removeIf(STATISTIC.asMatchPredicate());
        } else if (statement.accept("lifecycle")) {
            parameters.put("lifecycle", Scalar.of(statement.name()));
        } else if (statement.seesAny(TEXT_CLAUSES.keySet())) {
            attributes.put(
                    TableShape.TECHNICAL
                            + TEXT_CLAUSES.get(statement.take().text().toLowerCase(Locale.ROOT)),
                    Scalar.of(statement.string()));
        } else if (statement.seesAny(STATEMENTS)) {
            throw statement.unexpected("the end of the statement");
        } else {
            statement.skip();
        }
    }

    private void describe(String text) {
        if (!comment.isEmpty() && !comment.equals(text)) {
            throw new SqlTokens.Unreadable("it has two comments");
        }
        comment = text;
    }

    /** MaxCompute's {@code trunc_time(sold_at, 'day') AS day} makes a partition column of text. */
    private void generatedPartition(SqlTokens item) {
        while (!item.atEnd() && !item.sees("as")) {
            item.skip();
        }
        String name = item.accept("as") ? item.name() : UNNAMED_PARTITION;
        columns.putIfAbsent(
                name.toLowerCase(Locale.ROOT),
                Mapping.empty().with(Keys.NAME, name).with(Keys.TYPE, "STRING"));
        mark(name, ColumnSpec.PARTITION_KEY);
    }
}
