package dev.metaplan.dataworks.sql.syntax;

import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Map;

/** Something that gives rows. Chains are lists, so that a long one needs no deep recursion. */
public sealed interface SqlQuery {
    /** It has no columns. */
    SqlQuery NOTHING = of(List.of(), List.of());
    /** The sources are those that commas part. The windows are by the keys of their names. */
    record Select(List<Item> items, List<Source> from, List<Clause> clauses, Map<String, List<Expr>> windows)
            implements SqlQuery {

        public Select with(Purpose purpose, List<Expr> keys) {
            return new Select(items, from, Lists.plus(clauses, new Clause(purpose, keys)), windows);
        }
    }

    record Item(Expr value, List<Word> aliases, Position at) {
        public Item(Expr value, Position at) {
            this(value, List.of(), at);
        }

        public static Item column(Word name) {
            return new Item(new Expr.Name(List.of(name), false), name.at());
        }

        public static Item star(List<Word> except, Position at) {
            return new Item(new Expr.Star(List.of(), except, List.of()), at);
        }
    }

    record Clause(Purpose purpose, List<Expr> keys) {}

    enum Purpose {
        WHERE,
        GROUP,
        HAVING,
        ORDER
    }

    /** UNION, INTERSECT, EXCEPT, or the rows of VALUES. */
    record Combined(List<Branch> branches) implements SqlQuery {}

    /** One that subtracts only decides which rows remain. */
    record Branch(SqlQuery query, boolean subtracts, boolean byName, Position at) {}

    /** An ORDER BY that belongs to no single SELECT. */
    record Ordered(SqlQuery query, List<Expr> keys) implements SqlQuery {}

    record With(boolean recursive, List<Named> named, SqlQuery body) implements SqlQuery {}

    record Named(Word name, List<Word> columns, SqlQuery query) {}

    static Select of(List<Item> items, List<Source> from) {
        return new Select(items, from, List.of(), Map.of());
    }

    /** All the columns of a table. */
    static Select allOf(List<Word> table) {
        return of(List.of(Item.star(List.of(), Word.at(table))), List.of(new Source.Table(table)));
    }
}
