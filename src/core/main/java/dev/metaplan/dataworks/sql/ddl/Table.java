package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.sql.schema.Evidence;
import dev.metaplan.dataworks.sql.schema.Renames;
import dev.metaplan.dataworks.sql.schema.SqlDefinition;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.finding.Position;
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

    final Position at;
    final ColumnList columns;
    final Constraints constraints;
    final Set<Column> partitionKeys = new LinkedHashSet<>();
    final Map<String, String> storage = new LinkedHashMap<>();
    final Map<String, String> parameters = new LinkedHashMap<>();
    final List<TableName> formerNames = new ArrayList<>();
    /** Its partitions, and the tables that inherit its columns. */
    final Set<Table> children = new LinkedHashSet<>();
    /** Those that read it. */
    final Set<Table> views = new LinkedHashSet<>();

    TableName name;
    State state;
    String comment = "";
    boolean external;
    boolean doubtful;
    /** A change may or may not have run, so later statements may name columns that it lacks here. */
    boolean undecided;
    /** A script changes it as a table that was there before the first of them. */
    boolean existed;
    /** It took columns from another table. */
    boolean derived;
    /** Its script named no schema, so the server may have put it in its usual one. */
    boolean placedByDefault;

    /** The table that it is a partition of. */
    @Nullable
    Table parent;

    Table(TableName name, State state, Position at, Grammar grammar, Constraints.Directory keys) {
        this.name = name;
        this.state = state;
        this.at = at;
        this.columns = new ColumnList(grammar);
        this.constraints = new Constraints(this, grammar, keys);
    }

    boolean isRead() {
        return state == State.READ;
    }

    boolean hasColumns() {
        return isRead() || (state == State.VIEW && !columns.all().isEmpty());
    }

    boolean hasVariableName() {
        return Variables.areIn(name.name());
    }

    boolean isPartition() {
        return parent != null;
    }

    String origin() {
        return SqlSchema.fileAndLine(at);
    }

    /** As messages name it. */
    @Override
    public String toString() {
        return quote(name.name());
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
                new Constraints.Key(key.sort(), key.name(), own, target == null ? null : target.constraints, targets));
    }

    private List<Column> existing(List<String> names) {
        return names.stream().flatMap(column -> columns.find(column).stream()).toList();
    }

    SqlDefinition definition() {
        Set<Column> primary = Set.copyOf(constraints.columnsOf(KeyDefinition.Sort.PRIMARY));
        Set<Column> foreign = Set.copyOf(constraints.columnsOf(KeyDefinition.Sort.FOREIGN));
        List<SqlDefinition.Field> fields = columns.all().stream()
                .map(column -> new SqlDefinition.Field(
                        column.name, column.type, column.comment, primary.contains(column), foreign.contains(column)))
                .toList();
        String type = state == State.VIEW ? "VIEW" : external ? "EXTERNAL_TABLE" : "TABLE";
        return new SqlDefinition(comment, type, fields, Column.names(partitionKeys), storage, parameters);
    }

    SqlTable result(Set<TableName> takenSince, Evidence evidence) {
        Map<String, List<String>> renamed = columns.all().stream()
                .filter(column -> !column.formerNames.isEmpty())
                .collect(toMap(column -> column.name, column -> List.copyOf(column.formerNames)));
        var renames = new Renames<>(List.copyOf(formerNames), takenSince, renamed, Set.copyOf(columns.reused));
        return new SqlTable(name, definition(), at, renames, evidence, doubtful);
    }
}
