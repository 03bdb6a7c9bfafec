package dev.metaplan.dataworks.sql.syntax;

import dev.metaplan.dataworks.sql.syntax.SqlQuery.Branch;
import dev.metaplan.dataworks.sql.syntax.SqlQuery.Clause;
import dev.metaplan.dataworks.sql.syntax.SqlQuery.Item;
import dev.metaplan.dataworks.sql.syntax.SqlQuery.Purpose;
import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a query. */
public final class QueryReader {
    private static final Phrases SET_OPERATORS = new Phrases("union, intersect, except, minus");
    private static final Phrases QUANTIFIERS = new Phrases("all, distinct");
    private static final Phrases SELECT_OPTIONS = new Phrases("""
        all, distinct, distinctrow, high_priority, straight_join, sql_small_result, sql_big_result, sql_buffer_result, sql_cache,
        sql_no_cache, sql_calc_found_rows""");
    private static final Phrases SORTING = new Phrases("order by, sort by, cluster by, distribute by, zorder by");
    private static final Phrases LIMITS = new Phrases("limit, offset, fetch first, fetch next");
    private static final Phrases WITHOUT_MEANING = new Phrases("""
        row, rows, only, with ties, percent, for update, for share, for no key update, for key share, nowait, skip locked, lock in share mode""");
    private static final Phrases TOTALS = new Phrases("with rollup, with cube, with totals");
    private static final Phrases SCRIPT_STARTS = new Phrases("using, row format, recordwriter");
    private static final Phrases AFTER_A_SCRIPT =
            new Phrases("from, where, ), union, insert, group by, order by, sort by, cluster by, distribute by, limit");

    private final Cursor in;
    private final Tokens tokens;
    private @Nullable Into into;

    /** Where SELECT INTO puts its rows. The table is empty for a file or a variable. */
    public record Into(List<Word> table, boolean temporary, Optional<Token> file) {}

    /** What a WITH clause defines. */
    public record Definitions(boolean recursive, List<SqlQuery.Named> named, List<List<String>> tablesNamed, int end) {}

    QueryReader(Cursor in) {
        this.in = in;
        this.tokens = in.tokens;
    }

    public Optional<Into> into() {
        return Optional.ofNullable(into);
    }

    public SqlQuery read() {
        return in.nested(() -> {
            Definitions with = definitions(earlier -> read());
            return within(with, combined(List.of()));
        });
    }

    /** The function reads what stands in the parentheses of one definition, and is given those before it. */
    public Definitions definitions(Function<Definitions, SqlQuery> body) {
        if (!tokens.accept("with")) {
            return new Definitions(false, List.of(), List.of(), 0);
        }
        boolean recursive = !tokens.peek(1).is("as") && tokens.accept("recursive");
        List<List<String>> tablesNamed = new ArrayList<>();
        List<SqlQuery.Named> named = new ArrayList<>();
        do {
            int start = in.tablesNamed.size();
            Word name = in.word();
            List<Word> columns = in.columns();
            tokens.accept("as");
            tokens.accept("not");
            tokens.accept("materialized");
            named.add(new SqlQuery.Named(
                    name,
                    columns,
                    in.enclosed(() -> body.apply(new Definitions(recursive, named, tablesNamed, start)))));
            tablesNamed.add(List.copyOf(in.tablesNamed.subList(start, in.tablesNamed.size())));
        } while (tokens.accept(","));
        return new Definitions(recursive, named, tablesNamed, in.tablesNamed.size());
    }

    /** Most engines do not look at a definition that nothing reads, so it is left out. */
    public SqlQuery within(Definitions with, SqlQuery body) {
        if (with.named().isEmpty()) {
            return body;
        }
        Set<String> used = new HashSet<>(in.tablesNamed.subList(with.end(), in.tablesNamed.size()));
        Deque<SqlQuery.Named> kept = new ArrayDeque<>();
        for (int i = with.named().size() - 1; i >= 0; i--) {
            if (in.keepsUnused || used.contains(with.named().get(i).name().key())) {
                kept.push(with.named().get(i));
                used.addAll(with.tablesNamed().get(i));
            }
        }
        return new SqlQuery.With(with.recursive(), List.copyOf(kept), body);
    }

    /** The sources are those of a FROM that starts the statement, if one does. */
    public SqlQuery combined(List<Source> from) {
        List<Branch> branches = new ArrayList<>();
        boolean subtracts = false;
        boolean byName = false;
        while (true) {
            Position at = tokens.at();
            SqlQuery query = term(from);
            List<Expr> keys = sorting();
            boolean last = !tokens.sees(SET_OPERATORS);
            boolean sortsAll = last && !branches.isEmpty();
            branches.add(new Branch(sortsAll ? query : sorted(query, keys), subtracts, byName, at));
            if (last) {
                return sortsAll
                        ? sorted(new SqlQuery.Combined(branches), keys)
                        : branches.get(0).query();
            }
            // INTERSECT binds tighter, so what follows it is subtracted together with what came before.
            subtracts = tokens.sees("except") || tokens.sees("minus") || (subtracts && tokens.sees("intersect"));
            tokens.take();
            tokens.accept(QUANTIFIERS);
            byName = tokens.accept("by", "name");
        }
    }

    private static SqlQuery sorted(SqlQuery query, List<Expr> keys) {
        if (keys.isEmpty()) {
            return query;
        }
        return query instanceof SqlQuery.Select select
                ? select.with(Purpose.ORDER, keys)
                : new SqlQuery.Ordered(query, keys);
    }

    /** Also passes over limits and locks. */
    public List<Expr> sorting() {
        List<Expr> keys = new ArrayList<>();
        while (true) {
            if (tokens.accept("zorder", "by")) {
                // These may be named as the table that is written has them.
                in.calls
                        .sortKeys()
                        .forEach(key ->
                                keys.add(key instanceof Expr.Name name ? new Expr.Name(name.parts(), true) : key));
            } else if (tokens.accept(SORTING)) {
                keys.addAll(in.calls.sortKeys());
            } else if (tokens.accept(LIMITS)) {
                if (!tokens.accept("all") && !tokens.sees(WITHOUT_MEANING)) {
                    in.list(in.expressions::read);
                }
            } else if (tokens.accept("of")) {
                in.list(in::path);
            } else if (!tokens.accept(WITHOUT_MEANING) && !acceptInto()) {
                return keys;
            }
        }
    }

    private SqlQuery term(List<Source> given) {
        if (tokens.sees("(")) {
            SqlQuery inner = in.enclosed(given.isEmpty() ? this::read : () -> in.nested(() -> combined(given)));
            // A SELECT in parentheses is closed: keys after it are about its result.
            return inner instanceof SqlQuery.Select && tokens.sees(SORTING)
                    ? new SqlQuery.Ordered(inner, List.of())
                    : inner;
        } else if (tokens.accept("values") || tokens.accept("value")) {
            SqlQuery rows = rows();
            if (in.grammar.has(Trait.VERSIONED_COMMENTS) && tokens.sees("as")) {
                // In MySQL it names the row for ON DUPLICATE KEY UPDATE.
                in.alias();
                in.columns();
            }
            return tokens.sees("as")
                            || (tokens.sees(Sort.WORD) && tokens.peek(1).is("(") && !tokens.sees(SET_OPERATORS))
                    ? named(rows)
                    : rows;
        } else if (tokens.accept("table")) {
            return SqlQuery.allOf(in.table());
        }
        return select(given);
    }

    private SqlQuery named(SqlQuery rows) {
        Position at = tokens.at();
        Source source = in.sources.aliased(new Source.Derived(rows, false));
        return SqlQuery.of(List.of(Item.star(List.of(), at)), List.of(source));
    }

    /** What follows VALUES. */
    public SqlQuery rows() {
        return new SqlQuery.Combined(in.list(() -> {
            Position at = tokens.at();
            if (tokens.sees("row", "(")) {
                tokens.take();
            }
            List<Item> items = tokens.accept("(", ")")
                    ? List.of()
                    : tokens.sees("(")
                            ? in.enclosed(() -> in.list(this::item))
                            : List.of(new Item(in.expressions.read(), at));
            return new Branch(SqlQuery.of(items, List.of()), false, false, at);
        }));
    }

    /** Hive and MaxCompute also take FROM first, and MaxCompute the other clauses too. */
    private SqlQuery select(List<Source> given) {
        List<Source> from = new ArrayList<>(tokens.accept("from") ? in.sources.list() : given);
        List<Clause> clauses = new ArrayList<>();
        Map<String, List<Expr>> windows = new HashMap<>();
        if (!from.isEmpty()) {
            clauses(from, clauses, windows);
        }
        List<Item> items = items(clauses);
        acceptInto();
        if (tokens.accept("from")) {
            from = new ArrayList<>(
                    tokens.sees("dual") && !tokens.peek(1).is(".") && !in.grammar.has(Trait.POSTGRES_KEYS)
                            ? dual()
                            : in.sources.list());
        }
        clauses(from, clauses, windows);
        return new SqlQuery.Select(items, from, clauses, windows);
    }

    private List<Source> dual() {
        tokens.take();
        in.alias();
        return tokens.accept(",") ? in.sources.list() : List.of();
    }

    private List<Item> items(List<Clause> clauses) {
        Token first = tokens.peek();
        if (tokens.accept("map") || tokens.accept("reduce")) {
            return List.of(script(in.list(in.expressions::readOrStar), first));
        }
        tokens.expect("select");
        if (tokens.accept("distinct", "on")) {
            clauses.add(new Clause(Purpose.ORDER, in.oneOrList(in.expressions::read)));
        }
        tokens.acceptAll(SELECT_OPTIONS);
        return tokens.sees("from") && in.grammar.has(Trait.POSTGRES_KEYS) ? List.of() : in.list(this::item);
    }

    public Item item() {
        Token first = tokens.peek();
        Expr value = in.expressions.readOrStar();
        if (first.is("transform") && tokens.sees(SCRIPT_STARTS) && value instanceof Expr.Call call) {
            return script(call.arguments(), first);
        }
        boolean several = tokens.peek(1).is("(") && tokens.accept("as");
        List<Word> aliases = several || (tokens.sees("(") && value instanceof Expr.Call)
                ? in.columns()
                : value instanceof Expr.Star
                        ? List.of()
                        : in.alias().map(List::of).orElse(List.of());
        return new Item(value, aliases, tokens.from(first));
    }

    /** Hive's TRANSFORM sends the values through a program. How they are written for it does not matter. */
    private Item script(List<Expr> values, Token first) {
        List<Word> aliases = List.of();
        if (!tokens.seek("using")) {
            throw tokens.unexpected("USING");
        }
        while (!tokens.atEnd() && !tokens.sees(AFTER_A_SCRIPT)) {
            if (!tokens.peek(-1).is("defined") && tokens.accept("as")) {
                aliases = tokens.sees("(")
                        ? in.columns()
                        : in.list(() -> {
                            Word name = in.word();
                            if (tokens.sees(Sort.WORD) && !tokens.sees(AFTER_A_SCRIPT) && !tokens.sees(SCRIPT_STARTS)) {
                                Expressions.type(tokens);
                            }
                            return name;
                        });
            } else {
                tokens.skip();
            }
        }
        return new Item(new Expr.Call("using", values), aliases, tokens.from(first));
    }

    private boolean acceptInto() {
        if (!tokens.accept("into")) {
            return false;
        }
        if (tokens.accept("outfile") || tokens.accept("dumpfile")) {
            into = new Into(List.of(), false, Optional.of(tokens.take()));
            tokens.before(() -> tokens.sees("from"));
        } else {
            boolean temporary = tokens.accept("temp") || tokens.accept("temporary");
            tokens.accept("unlogged");
            tokens.accept("table");
            into = new Into(in.list(in::path).stream().flatMap(List::stream).toList(), temporary, Optional.empty());
        }
        return true;
    }

    private void clauses(List<Source> from, List<Clause> clauses, Map<String, List<Expr>> windows) {
        while (true) {
            if (tokens.sees("lateral", "view")) {
                from.add(in.sources.lateralView());
            } else if (tokens.accept("where")) {
                clauses.add(new Clause(Purpose.WHERE, List.of(in.expressions.read())));
            } else if (tokens.accept("group", "by") || tokens.sees("grouping", "sets")) {
                tokens.accept(QUANTIFIERS);
                clauses.add(new Clause(Purpose.GROUP, tokens.peek(-1).is("all") ? List.of() : groups()));
            } else if (tokens.accept("having") || tokens.accept("qualify")) {
                clauses.add(new Clause(Purpose.HAVING, List.of(in.expressions.read())));
            } else if (tokens.accept("window")) {
                do {
                    Word name = in.word();
                    tokens.expect("as");
                    List<Expr> keys = in.calls.window();
                    if (keys.stream().anyMatch(Expr.Window.class::isInstance)) {
                        in.deepen();
                    }
                    windows.put(name.key(), keys);
                } while (tokens.accept(","));
            } else if (!tokens.accept(TOTALS)) {
                return;
            }
        }
    }

    /** ROLLUP and CUBE read as functions. */
    private List<Expr> groups() {
        List<Expr> keys = new ArrayList<>();
        do {
            keys.addAll(
                    tokens.accept("grouping", "sets")
                            ? in.nested(() -> in.enclosed(this::groups))
                            : List.of(in.expressions.read()));
            if (!tokens.accept("asc")) {
                tokens.accept("desc");
            }
        } while (tokens.accept(","));
        return keys;
    }
}
