package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.ddl.KeyDefinition.Sort;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives a new table what it takes from others, through LIKE, INHERITS or PARTITION OF. */
final class Copies {
    private final ServerState session;
    private final Table table;
    private final Set<Column> inherited = new HashSet<>();
    boolean copied;

    Copies(ServerState session, Table table) {
        this.session = session;
        this.table = table;
    }

    /** Reads a clause that stands in the place of the columns. */
    boolean readSource(Tokens statement) {
        if (statement.accept("partition", "of")) {
            attach(session.findOrPresume(statement.path()));
            return true;
        }
        boolean clickHouse = session.has(Trait.MERGE_TREES)
                && statement.sees("as")
                && !statement.peek(2).is("(");
        if (clickHouse || statement.sees("like") || statement.sees("clone", "as")) {
            statement.take();
            statement.accept("as");
            copyAll(source(statement.path()));
            return true;
        }
        return false;
    }

    /** Reads PostgreSQL's INHERITS and Flink's LIKE, which follow the table's own columns and put others before them. */
    void readAncestors(Tokens clauses) {
        Tokens parents = clauses.copy();
        if (parents.seek("inherits")) {
            for (Tokens name : parents.list()) {
                Table parent = source(name.path());
                copyColumns(parent, false);
                parent.children.add(table);
                inherited.addAll(table.columns.all());
            }
        } else if (clauses.seek("like") && !session.has(Trait.MERGE_TREES)) {
            Table source = source(clauses.path());
            Tokens options = clauses.sees("(") ? clauses.group() : clauses;
            copyColumns(source, true);
            inherited.addAll(table.columns.all());
            if (includes(options, "constraints", true)) {
                copyKey(source);
            }
            if (includes(options, "partitions", true)) {
                copyPartitionKeys(source);
            }
        }
    }

    /** Reads a LIKE among the columns. PostgreSQL copies no more than it is told to. */
    void readLike(Tokens item) {
        item.expect("like");
        Table source = source(item.path());
        if (!session.has(Trait.POSTGRES_KEYS)) {
            copyAll(source);
            return;
        }
        copyColumns(source, includes(item, "comments", false));
        if (includes(item, "indexes", false)) {
            copyKey(source);
        }
    }

    /** Adds a column, unless it only repeats one that is inherited. */
    Column merge(Column column) {
        Column same =
                table.columns.find(column.name).filter(inherited::contains).orElse(null);
        if (same == null) {
            table.columns.add(column);
            return column;
        }
        same.type = column.type;
        same.comment = column.comment.isEmpty() ? same.comment : column.comment;
        return same;
    }

    void copyAll(Table source) {
        copyColumns(source, true);
        copyKey(source);
        copyPartitionKeys(source);
        table.comment = source.comment;
        table.storage.putAll(source.storage);
        table.storage.remove("location");
    }

    Table source(List<String> path) {
        Table source = session.find(path, true)
                .orElseThrow(() -> new Unreadable("it takes its columns from " + quote(String.join(".", path))
                        + ", which no script before it creates"));
        table.derivesFrom(source);
        copied = true;
        requireColumns(source);
        return source.parent == null ? source : source.parent;
    }

    void attach(Table parent) {
        table.parent = parent;
        parent.children.add(table);
    }

    /** A partition has had the columns and keys of its parent, and now keeps them. */
    void detach(Table parent) {
        table.parent = null;
        parent.children.remove(table);
        table.doubtful |= parent.doubtful;
        List.copyOf(table.columns.all()).forEach(table::remove);
        requireColumns(parent);
        copyColumns(parent, false);
        copyKey(parent);
        for (Constraints.Key key : parent.constraints.of(Sort.FOREIGN)) {
            List<Column> columns =
                    Column.names(key.columns()).stream().map(table.columns::get).toList();
            table.constraints.add(new Constraints.Key(Sort.FOREIGN, key.name(), columns, key.target(), key.targets()));
        }
    }

    private void requireColumns(Table source) {
        if (!source.isRead()) {
            session.leaveOut(table, "the columns of " + source + " are not known");
        }
    }

    /** The last INCLUDING or EXCLUDING that names the feature, or all, decides. */
    private static boolean includes(Tokens written, String feature, boolean otherwise) {
        Tokens options = written.copy();
        boolean included = otherwise;
        while (!options.atEnd()) {
            boolean including = !options.take().is("excluding");
            if (options.accept(feature) || options.accept("all")) {
                included = including;
            }
        }
        return included;
    }

    private void copyColumns(Table source, boolean comments) {
        for (Column column : source.columns.all()) {
            var copy = new Column(column.name, column.type, comments ? column.comment : "");
            copy.trailing = column.trailing;
            merge(copy);
        }
    }

    private void copyKey(Table source) {
        List<String> names = Column.names(source.constraints.columnsOf(Sort.PRIMARY));
        if (!names.isEmpty()) {
            table.add(KeyDefinition.over(Sort.PRIMARY, "", names), null);
        }
    }

    private void copyPartitionKeys(Table source) {
        source.partitionKeys.forEach(column -> table.partitionKeys.add(table.columns.get(column.name)));
    }
}
