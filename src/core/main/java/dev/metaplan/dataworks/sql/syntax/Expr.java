package dev.metaplan.dataworks.sql.syntax;

import java.util.List;
import java.util.stream.Stream;

/** An expression. Only what it names matters, so operators have no precedence and constants no type. */
public sealed interface Expr {
    /** The names in it, but for those of subqueries, which belong to other tables. */
    default Stream<Name> names() {
        if (this instanceof Call call) {
            return call.arguments().stream().flatMap(Expr::names);
        } else if (this instanceof Cast cast) {
            return cast.value().names();
        } else if (this instanceof Part part) {
            return part.value().names();
        }
        return this instanceof Name name ? Stream.of(name) : Stream.empty();
    }

    /** A number, a text without its quotes, or the empty text for any other value that names nothing. */
    record Constant(String text) implements Expr {
        public static final Constant OTHER = new Constant("");
    }

    /**
     * A column, with the table before it or fields after it.
     *
     * @param optional it may as well be a word of the dialect, such as a unit of time
     */
    record Name(List<Word> parts, boolean optional) implements Expr {}

    /** A function, in lower case, with the keys of its window among the arguments. An operator has an empty name. */
    record Call(String function, List<Expr> arguments) implements Expr {}

    record Cast(Expr value, String type) implements Expr {}

    /** MySQL's {@code @name := value}. */
    record Assignment(Word variable, Expr value) implements Expr {}

    /** A field of a value, or {@code *} for all of them. */
    record Part(Expr value, Word name) implements Expr {}

    record Star(List<Word> table, List<Word> except, List<SqlQuery.Item> replace) implements Expr {}

    /** Under EXISTS it gives no value. */
    record Subquery(SqlQuery query, boolean givesValue) implements Expr {}

    record Lambda(List<Word> parameters, Expr body) implements Expr {}

    /** The use of a window that a WINDOW clause defines. */
    record Window(Word name) implements Expr {}

    /** MaxCompute's MAX_PT, which names a table inside a text. */
    record LastPartition(List<Word> table) implements Expr {}
}
