package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Gives a new table the columns of a plain query: one that takes columns or casts from one table. */
final class Selects {
    private static final Phrases AFTER_THE_TABLE =
            new Phrases("where, group by, order by, limit, with data, with no data, distribute by, sort by");
    private static final Phrases SET_OPERATIONS = new Phrases("union, except, intersect, minus");
    private static final Map<String, String> SERIALS = Map.of(
            "smallserial",
            "smallint",
            "serial2",
            "smallint",
            "serial",
            "integer",
            "serial4",
            "integer",
            "bigserial",
            "bigint",
            "serial8",
            "bigint");

    private final Grammar grammar;
    private final Table source;

    private Selects(Grammar grammar, Table source) {
        this.grammar = grammar;
        this.source = source;
    }

    /** False, with no column added, for any other query. */
    static boolean read(Tokens query, ServerState session, Table table) {
        try {
            Tokens inner = query.sees("(") ? query.group() : query;
            if (inner != query && hasSetOperation(query)) {
                return false;
            }
            inner.expect("select");
            inner.accept("distinct");
            Tokens list = inner.until("from").until("into");
            Optional<Table> source =
                    session.find(inner.path(), true).filter(found -> found.isRead() && !found.isPartition());
            if (!inner.atEnd() && !inner.sees(AFTER_THE_TABLE)) {
                inner.accept("as");
                inner.name();
            }
            if (source.isEmpty() || !(inner.atEnd() || inner.sees(AFTER_THE_TABLE)) || hasSetOperation(inner)) {
                return false;
            }
            var selects = new Selects(session.grammar, source.get());
            var columns = new ColumnList(session.grammar);
            list.items().forEach(item -> selects.columns(item).forEach(columns::add));
            columns.all().forEach(table.columns::add);
            table.derivesFrom(source.get());
            return true;
        } catch (Unreadable e) {
            return false;
        }
    }

    private static boolean hasSetOperation(Tokens query) {
        return query.rest().stream().anyMatch(SET_OPERATIONS::has);
    }

    private List<Column> columns(Tokens item) {
        while (item.peek(1).is(".")) {
            item.name();
            item.take();
        }
        if (item.accept("*")) {
            item.expectEnd();
            return source.columns.all().stream()
                    .map(column -> copy(column, column.name))
                    .toList();
        } else if (item.sees("cast", "(") && !grammar.has(Trait.MYSQL_KEYS)) {
            // MySQL casts to families of types, and picks the column's type itself.
            item.take();
            Tokens cast = item.group();
            cast.until("as");
            return List.of(new Column(alias(item), Expressions.type(cast), ""));
        } else if (item.sees(Token.Sort.STRING)) {
            throw item.unexpected("a column");
        }
        String written = item.name();
        Column column = source.columns.get(written);
        return List.of(
                copy(column, !item.atEnd() ? alias(item) : grammar.has(Trait.MYSQL_KEYS) ? written : column.name));
    }

    private static String alias(Tokens item) {
        if (!item.accept("as") && (item.sees("isnull") || item.sees("notnull"))) {
            throw item.unexpected("a name");
        }
        String name = ColumnDefinition.name(item);
        item.expectEnd();
        return name;
    }

    /** Only MySQL copies a comment. */
    private Column copy(Column column, String name) {
        String type = grammar.has(Trait.POSTGRES_KEYS)
                ? SERIALS.getOrDefault(column.type.toLowerCase(Locale.ROOT), column.type)
                : column.type;
        return new Column(name, type, grammar.has(Trait.VERSIONED_COMMENTS) ? column.comment : "");
    }
}
