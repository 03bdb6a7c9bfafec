package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.ddl.KeyDefinition.Sort;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what follows the name in CREATE TABLE. Clauses that the catalog has no field for are passed over. */
final class TableDefinition {
    static final String FROM_A_QUERY = "it takes its columns from a query, and the scripts do not tell them";
    private static final String UNNAMED_PARTITION = "_pt_col_0_";
    private static final Phrases QUERIES =
            new Phrases("select, as select, as with, ( select, ( with, as table, as values, as from, as execute");
    private static final Phrases STATEMENTS = new Phrases("create, alter, drop, use, insert, )");
    private static final Phrases NO_STATEMENTS = new Phrases("on commit drop, no drop, after insert");
    private static final Phrases METHODS = new Phrases("range, list, hash");

    private final ServerState session;
    private final Table table;
    private final Grammar grammar;
    private final Copies copies;
    private final List<KeyDefinition> keys = new ArrayList<>();
    private List<String> sortedBy = List.of();

    private TableDefinition(ServerState session, Table table) {
        this.session = session;
        this.table = table;
        this.grammar = session.grammar;
        this.copies = new Copies(session, table);
    }

    static void read(Tokens statement, ServerState session, Table table) {
        new TableDefinition(session, table).read(statement);
    }

    private void read(Tokens statement) {
        // ClickHouse only fills the listed columns from a query. The others take columns from it.
        Tokens query = statement.copy();
        Tokens options = query.before(() -> query.sees(QUERIES));
        if (!query.atEnd() && !(grammar.has(Trait.MERGE_TREES) && statement.sees("("))) {
            readQuery(options, query);
            return;
        }
        boolean copied = copies.readSource(statement);
        if (statement.sees("(")) {
            List<Tokens> items = statement.list();
            copies.readAncestors(statement.copy());
            items.stream().filter(item -> !table.isPartition()).forEach(this::item);
            if (items.isEmpty()
                    && table.isRead()
                    && !grammar.has(Trait.POSTGRES_KEYS)
                    && table.columns.all().isEmpty()) {
                throw new Unreadable("it has no columns");
            }
        } else if (!copied && !statement.has("like")) {
            requireOption(statement);
            session.leaveOut(table, "the script does not list its columns");
        } else if (!copied) {
            copies.readAncestors(statement.copy());
        }
        if (table.isRead()) {
            finish(statement);
        }
    }

    /** A list in parentheses before the query names its columns. In MySQL it adds others, and is not followed. */
    private void readQuery(Tokens options, Tokens query) {
        query.accept("as");
        boolean adds = options.sees("(") && grammar.has(Trait.VERSIONED_COMMENTS);
        if (adds || options.has("partitioned") || !Selects.read(query, new Cursor(options).columns(), session, table)) {
            session.leaveOut(table, FROM_A_QUERY);
            return;
        }
        finish(options);
    }

    /** Without this, a list of columns that lacks its parenthesis would be no mistake. */
    private static void requireOption(Tokens statement) {
        if (statement.atEnd() || statement.sees(Token.Sort.SYMBOL) || statement.has(")")) {
            throw statement.unexpected("(");
        }
    }

    private void item(Tokens item) {
        if (item.sees("like") && !isColumnCalledLike(item.peek(1))) {
            copies.readLike(item);
        } else if (grammar.has(Trait.MERGE_TREES) && item.accept("primary", "key")) {
            keys.add(KeyDefinition.over(Sort.PRIMARY, "", columnsIn(item)));
        } else if (KeyDefinition.isNext(item)) {
            noteOddIndex(item.copy());
            keys.add(KeyDefinition.read(item));
        } else {
            column(ColumnDefinition.read(item), false);
        }
    }

    private boolean isColumnCalledLike(Token next) {
        return KeyDefinition.TYPES.has(next)
                && session.find(List.of(grammar.folded(next.text())), true).isEmpty();
    }

    /** {@code key shape(point)} is an index or a column. An index would name a column. */
    private void noteOddIndex(Tokens item) {
        if ((item.sees("key") || item.sees("index"))
                && item.peek(1).sort() == Token.Sort.WORD
                && item.peek(2).is("(")
                && item.peek(3).sort() == Token.Sort.WORD
                && table.columns.find(grammar.folded(item.peek(3).text())).isEmpty()) {
            String words = quote(item.peek().text() + " " + item.peek(1).text());
            session.note(
                    table,
                    "Took " + words + " in " + table + " for an index. If it is a column, put its name in quotes.");
        }
    }

    private Column column(ColumnDefinition definition, boolean trailing) {
        Column column = definition.column();
        column.trailing = trailing;
        keys.addAll(definition.keys());
        noteComputed(definition, session, table);
        return copies.merge(column);
    }

    static void noteComputed(ColumnDefinition column, ServerState session, Table table) {
        if (column.type().equals(ColumnDefinition.COMPUTED)) {
            String name = quote(table.name.name() + "." + column.name());
            session.note(table, "Gave " + name + " the type " + column.type() + ": the script does not say its type.");
        }
    }

    private void clause(Tokens statement) {
        String comment = table.comment;
        Optional<Consumer<Table>> option = TableOptions.read(statement);
        if (option.isPresent()) {
            option.get().accept(table);
            if (!comment.isEmpty() && !comment.equals(table.comment) && !copies.copied) {
                throw new Unreadable("it has two comments");
            }
        } else if (statement.accept("auto", "partitioned", "by")) {
            statement.list().forEach(this::generatedPartition);
        } else if (statement.accept("partitioned", "by")) {
            statement.list().forEach(this::partition);
        } else if (!grammar.has(Trait.HIDDEN_PARTITIONS) && statement.accept("partition", "by")) {
            if (statement.peek(1).is("(") || statement.peek(1).is("columns")) {
                statement.accept(METHODS);
                statement.accept("columns");
            }
            partitionBy(statement);
        } else if (statement.accept("primary", "key")
                || (grammar.has(Trait.KEY_MODELS) && statement.accept("unique", "key"))) {
            List<String> columns =
                    grammar.has(Trait.MERGE_TREES) ? columnsIn(statement) : KeyDefinition.columns(statement);
            keys.add(KeyDefinition.over(Sort.PRIMARY, "", columns));
        } else if (statement.accept("order", "by") || statement.accept("sample", "by")) {
            List<String> columns = columnsIn(statement);
            sortedBy = sortedBy.isEmpty() && grammar.has(Trait.MERGE_TREES) ? columns : sortedBy;
        } else if (statement.sees(QUERIES)) {
            statement.skipRest();
        } else if (statement.sees(STATEMENTS)) {
            statement.expectEnd();
        } else if (!statement.accept(NO_STATEMENTS)) {
            statement.skip();
        }
    }

    /** Hive defines a column here. Spark and Flink name one, or a function of one. */
    private void partition(Tokens item) {
        if (item.rest().size() == 1) {
            table.partitionKeys.add(table.columns.get(item.name()));
        } else if (item.peek(1).is("(") || item.peek(1).is(".")) {
            partitionBy(item);
        } else {
            table.partitionKeys.add(column(ColumnDefinition.read(item), true));
        }
    }

    private void partitionBy(Tokens expression) {
        do {
            columnsIn(expression).forEach(name -> table.partitionKeys.add(table.columns.get(name)));
        } while (expression.accept(","));
    }

    /** MaxCompute's {@code trunc_time(sold_at, 'day') AS day} makes a partition column of text. */
    private void generatedPartition(Tokens item) {
        var column = new Column(item.seek("as") ? item.name() : UNNAMED_PARTITION, "STRING", "");
        column.trailing = true;
        table.partitionKeys.add(table.columns.find(column.name).orElseGet(() -> copies.merge(column)));
    }

    /** The columns that the next expression uses. */
    private List<String> columnsIn(Tokens statement) {
        Tokens start = statement.copy();
        if (statement.sees("(")) {
            statement.skip();
        } else {
            Expressions.skip(statement);
        }
        var expression = statement.since(start);
        List<String> names = new ArrayList<>();
        while (!expression.atEnd()) {
            if (expression.sees(Token.Sort.SYMBOL) || expression.sees(Token.Sort.STRING) || isCall(expression)) {
                expression.take();
            } else {
                table.columns.find(expression.name()).ifPresent(column -> names.add(column.name));
            }
        }
        return names;
    }

    private static boolean isCall(Tokens expression) {
        return expression.peek(1).is("(") && !expression.peek(1).spaced();
    }

    /** Reads the clauses after the columns, and then adds the keys. */
    private void finish(Tokens clauses) {
        while (!clauses.atEnd()) {
            clause(clauses);
        }
        if (!sortedBy.isEmpty() && keys.stream().noneMatch(key -> key.sort() == Sort.PRIMARY)) {
            keys.add(KeyDefinition.over(Sort.PRIMARY, "", sortedBy));
        }
        // A foreign key may refer to the table's own primary key.
        keys.stream().filter(key -> key.target().isEmpty()).forEach(key -> table.add(key, null));
        keys.stream().filter(key -> !key.target().isEmpty()).forEach(key -> table.add(key, target(key)));
    }

    private @Nullable Table target(KeyDefinition key) {
        return session.scope.name(key.target()).equals(table.name)
                ? table
                : session.find(key.target(), true).orElse(null);
    }
}
