package dev.metaplan.dataworks.sql;

import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.model.kind.table.TableShape;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table during the replay, or something else that holds a table's name. */
final class Table {
    enum State {
        READ,
        /** A script creates it, but its columns are not known. */
        OPAQUE,
        /** A script changes it, and none has created it. */
        PRESUMED,
        /** It may have been dropped, so it may be created again. */
        FADED,
        VIEW,
        TEMPORARY
    }

    final Path script;
    final int line;
    final ColumnList columns;
    final Constraints constraints;
    final Set<Column> partitionKeys = new LinkedHashSet<>();
    final Map<String, Node> attributes = new LinkedHashMap<>(Map.of(TableSpec.TABLE_TYPE, Scalar.of("TABLE")));
    final Map<String, Node> parameters = new LinkedHashMap<>();
    final List<TableName> formerNames = new ArrayList<>();
    /** Its partitions, and the tables that inherit its columns. */
    final Set<Table> children = new LinkedHashSet<>();

    TableName name;
    State state;
    String comment = "";
    boolean doubtful;
    /** A change may or may not have run, so later statements may name columns that it lacks here. */
    boolean undecided;
    /** It took columns from another table. */
    boolean derived;
    /** Its script named no schema, so the server may have put it in its usual one. */
    boolean placedByDefault;

    /** The table that it is a partition of. */
    @Nullable
    Table parent;

    Table(TableName name, State state, Path script, int line, Grammar grammar, Constraints.Directory keys) {
        this.name = name;
        this.state = state;
        this.script = script;
        this.line = line;
        this.columns = new ColumnList(grammar);
        this.constraints = new Constraints(this, grammar, keys);
    }

    boolean isRead() {
        return state == State.READ;
    }

    boolean isPartition() {
        return parent != null;
    }

    String origin() {
        return script + ":" + line;
    }

    void setExternal(boolean external) {
        attributes.put(TableSpec.TABLE_TYPE, Scalar.of(external ? "EXTERNAL_TABLE" : "TABLE"));
    }

    void derivesFrom(Table source) {
        derived = true;
        doubtful |= source.doubtful;
    }

    void remove(Column column) {
        columns.remove(column);
        constraints.removeColumn(column);
        partitionKeys.remove(column);
    }

    /** The target is the table that a foreign key refers to, if that is known. */
    void add(KeyDefinition key, @Nullable Table target) {
        List<Column> targets = target == null
                ? List.of()
                : key.targetColumns().isEmpty()
                        ? target.constraints.columnsOf(KeyDefinition.Sort.PRIMARY)
                        : target.existing(key.targetColumns());
        List<Column> own =
                key.isImported() ? key.columns().stream().map(columns::get).toList() : existing(key.columns());
        if (!key.index().isEmpty()) {
            Constraints.Key index = constraints
                    .named(key.index())
                    .orElseThrow(() -> new Unreadable("its key is made of an index that no script creates"));
            constraints.remove(index);
            own = index.columns();
        }
        constraints.add(
                new Constraints.Key(key.sort(), key.name(), own, target == null ? null : target.constraints, targets),
                name.name());
    }

    private List<Column> existing(List<String> names) {
        return names.stream().flatMap(column -> columns.find(column).stream()).toList();
    }

    Mapping spec() {
        Set<Column> primary = Set.copyOf(constraints.columnsOf(KeyDefinition.Sort.PRIMARY));
        Set<Column> foreign = Set.copyOf(constraints.columnsOf(KeyDefinition.Sort.FOREIGN));
        List<Mapping> specs = columns.all().stream()
                .map(column -> Mapping.empty()
                        .with(Keys.NAME, column.name)
                        .with(Keys.TYPE, column.type)
                        .with(Keys.COMMENT, column.comment.isEmpty() ? Scalar.ABSENT : Scalar.of(column.comment))
                        .with(ColumnSpec.PRIMARY_KEY, flag(primary.contains(column)))
                        .with(ColumnSpec.PARTITION_KEY, flag(partitionKeys.contains(column)))
                        .with(ColumnSpec.FOREIGN_KEY, flag(foreign.contains(column))))
                .toList();
        return Mapping.empty()
                .with(Keys.COMMENT, comment)
                .with(
                        Keys.ATTRIBUTES,
                        Mapping.of(attributes)
                                .with(TableSpec.PARTITION_KEYS, partitionOrder())
                                .with(TableShape.PARAMETERS, Mapping.of(parameters)))
                .with(Keys.COLUMNS, Sequence.of(specs));
    }

    /** Only where the order of the columns does not give it. */
    private Node partitionOrder() {
        List<Column> order = List.copyOf(partitionKeys);
        return order.equals(
                        columns.all().stream().filter(partitionKeys::contains).toList())
                ? Scalar.ABSENT
                : Sequence.ofTexts(order.stream().map(column -> column.name).toList());
    }

    private static Node flag(boolean set) {
        return set ? Scalar.of(true) : Scalar.ABSENT;
    }

    SqlTable result(Set<TableName> takenSince, Evidence evidence) {
        Map<String, List<String>> renamed = columns.all().stream()
                .filter(column -> !column.formerNames.isEmpty())
                .collect(toMap(column -> column.name, column -> List.copyOf(column.formerNames)));
        return new SqlTable(
                name,
                spec(),
                script,
                line,
                formerNames,
                takenSince,
                renamed,
                columns.reusedNames(),
                evidence,
                doubtful);
    }
}
