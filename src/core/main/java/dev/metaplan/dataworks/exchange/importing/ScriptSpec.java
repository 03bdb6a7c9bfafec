package dev.metaplan.dataworks.exchange.importing;

import dev.metaplan.dataworks.model.kind.table.TableShape;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.schema.SqlDefinition;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Says in the words of a declaration what scripts say about a table. */
public final class ScriptSpec {
    private ScriptSpec() {}

    /** The function gives each column its name. */
    public static Mapping of(SqlTable table, UnaryOperator<String> spelt) {
        SqlDefinition definition = table.definition();
        List<String> partitions = definition.partitionKeys();
        List<Mapping> columns = definition.columns().stream()
                .map(column -> Mapping.empty()
                        .with(Keys.NAME, spelt.apply(column.name()))
                        .with(Keys.TYPE, column.type().isEmpty() ? Scalar.ABSENT : Scalar.of(column.type()))
                        .with(Keys.COMMENT, column.comment().isEmpty() ? Scalar.ABSENT : Scalar.of(column.comment()))
                        .with(ColumnSpec.PRIMARY_KEY, flag(column.primaryKey()))
                        .with(ColumnSpec.PARTITION_KEY, flag(partitions.contains(column.name())))
                        .with(ColumnSpec.FOREIGN_KEY, flag(column.foreignKey())))
                .toList();
        // The keys are listed only where the order of the columns does not give theirs.
        List<String> marked = definition.columns().stream()
                .map(SqlDefinition.Field::name)
                .filter(partitions::contains)
                .toList();
        Node keys = Sequence.ofTexts(partitions.stream().map(spelt).toList());
        Mapping attributes = Mapping.of(TableSpec.TABLE_TYPE, Scalar.of(definition.type()))
                .withAll(texts(TableShape.TECHNICAL, definition.storage()))
                .with(TableSpec.PARTITION_KEYS, partitions.equals(marked) ? Scalar.ABSENT : keys)
                .with(TableShape.PARAMETERS, texts("", definition.parameters()));
        return Mapping.empty()
                .with(Keys.COMMENT, definition.comment())
                .with(Keys.ATTRIBUTES, attributes)
                .with(Keys.COLUMNS, Sequence.of(columns));
    }

    static Node flag(boolean set) {
        return set ? Scalar.of(true) : Scalar.ABSENT;
    }

    private static Mapping texts(String prefix, Map<String, String> texts) {
        Map<String, Node> values = new LinkedHashMap<>();
        texts.forEach((name, text) -> values.put(prefix + name, Scalar.of(text)));
        return Mapping.of(values);
    }
}
