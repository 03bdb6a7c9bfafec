package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the clauses that give a table its comment and attributes, in CREATE and in ALTER. */
final class TableOptions {
    private static final Map<String, String> TEXTS = Map.ofEntries(
            Map.entry("location", "location"),
            Map.entry("serde", "serializationLibrary"),
            Map.entry("inputformat", "inputFormat"),
            Map.entry("outputformat", "outputFormat"));
    // Hive rewrites these by itself, so a file that declared them would never stay current.
    private static final Pattern STATISTIC = Pattern.compile(
            "transient_lastDdlTime|last_modified_(by|time)|numFiles|numRows|numPartitions|rawDataSize|totalSize|COLUMN_STATS_ACCURATE");

    private TableOptions() {}

    /** What the next clause does, if it is one of these. */
    static Optional<Consumer<Table>> read(Tokens statement) {
        String attribute = TEXTS.get(statement.peek().keyword());
        if (statement.accept("comment")) {
            String comment = statement.string();
            return Optional.of(table -> table.comment = comment);
        } else if (statement.accept("tblproperties")) {
            return Optional.of(properties(statement.list()));
        } else if (statement.accept("unset", "tblproperties")) {
            statement.accept("if", "exists");
            List<String> names =
                    statement.list().stream().map(TableOptions::propertyName).toList();
            return Optional.of(table -> {
                names.forEach(table.parameters::remove);
                table.comment = names.contains("comment") ? "" : table.comment;
            });
        } else if (statement.accept("lifecycle")) {
            String days = statement.name();
            return Optional.of(table -> table.parameters.put("lifecycle", days));
        } else if (attribute != null
                && !statement.peek(1).is("(")
                && !statement.grammar().hasSchemas()) {
            statement.take();
            String text = statement.string();
            return Optional.of(table -> table.storage.put(attribute, text));
        }
        return Optional.empty();
    }

    private static Consumer<Table> properties(List<Tokens> items) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Tokens item : items) {
            String name = propertyName(item);
            item.accept("=");
            values.put(name, item.sees(Token.Sort.STRING) ? item.string() : item.name());
        }
        values.keySet().removeIf(STATISTIC.asMatchPredicate());
        return table -> values.forEach((name, value) -> {
            if (name.equals("comment")) {
                table.comment = value;
            } else {
                table.parameters.put(name, value);
            }
        });
    }

    private static String propertyName(Tokens item) {
        return String.join(".", item.path());
    }
}
