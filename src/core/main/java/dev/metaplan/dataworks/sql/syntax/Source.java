package dev.metaplan.dataworks.sql.syntax;

import java.util.List;

/** What may follow FROM. */
public sealed interface Source {
    record Table(List<Word> path) implements Source {}

    /** A lateral one may name the columns of the sources before it. */
    record Derived(SqlQuery query, boolean lateral) implements Source {}

    /** A function that gives rows, or a view with parameters. */
    record Generated(List<Word> function, List<Expr> arguments) implements Source {}

    record Aliased(Source source, Word alias, List<Word> columns) implements Source {}

    record Joined(Source first, List<Join> joins) implements Source {}

    /** A LATERAL VIEW is one too. */
    record Join(Side side, Source source, boolean natural, List<Word> using, List<Expr> on) {
        public static Join of(Source source, Expr... on) {
            return new Join(Side.LEFT, source, false, List.of(), List.of(on));
        }
    }

    /** Which side a column under USING takes its value from. After a semi join, only one side's columns remain. */
    enum Side {
        LEFT,
        RIGHT,
        BOTH,
        ONLY_LEFT,
        ONLY_RIGHT
    }

    /** PIVOT or UNPIVOT: the columns that the expressions name give way to new ones. */
    record Turned(Source source, List<Made> made, List<Expr> keys) implements Source {}

    /** Engines differ in the name that they give a column with no alias, so it is not certain. */
    record Made(Word name, boolean certain, List<Expr> from) {}
}
