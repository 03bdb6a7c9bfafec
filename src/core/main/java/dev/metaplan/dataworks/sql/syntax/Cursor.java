package dev.metaplan.dataworks.sql.syntax;

import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the readers of one statement share: its tokens, how deep they are, and the tables named so far. */
public final class Cursor {
    public static final int DEEPEST = 250;
    /** No name or value starts with these, unless it is in quotes. */
    static final Phrases RESERVED =
            new Phrases("and, or, where, select, from, in, is, between, when, then, else, as, on, union");

    private static final Phrases QUERIES = new Phrases("select, with, from, values");
    private static final Phrases AFTER_A_QUERY =
            new Phrases("union, intersect, except, minus, order by, limit, offset, fetch");
    private static final Phrases SCRIPTS = new Phrases("map, reduce");
    private static final Phrases AFTER_A_TABLE = new Phrases("on, where, join, left, inner, full, group");
    /** Where no value could follow them, these start the next clause. */
    private static final Phrases CLAUSES = new Phrases("""
        from, where, having, group by, order by, sort by, cluster by, distribute by, zorder by, union, intersect, except, minus,
        limit, offset, fetch first, fetch next, qualify, window, into, on, using, join, inner, cross, natural, straight_join,
        left join, left outer, left semi, left anti, left only, right join, right outer, right semi, right anti, full join, full outer,
        semi join, anti join, outer apply, lateral, pivot (, unpivot, tablesample, when, then, set, select, insert, returning,
        for, with, lock in, use index, force index, ignore index, use key, force key, ignore key, partition (, as,
        timestamp as of, version as of,
            timestamp between, version between, map, reduce""");

    public final Tokens tokens;
    public final Grammar grammar;
    public final ExpressionReader expressions;
    public final QueryReader queries;
    public final SourceReader sources;
    final CallReader calls;
    /** The keys of the names of one part, in the order in which they were read. */
    final List<String> tablesNamed = new ArrayList<>();

    final boolean keepsUnused;

    private int depth;
    private int steps;

    public Cursor(Tokens tokens) {
        this(tokens, tokens.grammar().has(Grammar.Trait.CHECKS_UNUSED_QUERIES));
    }

    /** An editor needs the WITH queries that nothing reads yet. */
    public Cursor(Tokens tokens, boolean keepsUnused) {
        this.keepsUnused = keepsUnused;
        this.tokens = tokens;
        this.grammar = tokens.grammar();
        this.expressions = new ExpressionReader(this);
        this.queries = new QueryReader(this);
        this.sources = new SourceReader(this);
        this.calls = new CallReader(this);
    }

    <T> T nested(Supplier<T> reading) {
        if (++depth > DEEPEST) {
            throw new Unreadable.PastLimit("it is nested deeper than the limit of " + DEEPEST + " levels");
        }
        T read = reading.get();
        depth--;
        return read;
    }

    /** Counts what makes the tree deeper with no recursion here, as resolving it takes one. */
    void deepen() {
        if (++steps > DEEPEST) {
            throw new Unreadable.PastLimit("it has more pivots and named windows than the limit of " + DEEPEST);
        }
    }

    /** One or more, with commas between them. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>(2);
        do {
            items.add(item.get());
        } while (tokens.accept(","));
        return items;
    }

    public <T> T enclosed(Supplier<T> inside) {
        tokens.expect("(");
        T read = inside.get();
        tokens.expect(")");
        return read;
    }

    /** A list in parentheses, or a single item without them. */
    public <T> List<T> oneOrList(Supplier<T> item) {
        return tokens.sees("(") ? enclosed(() -> list(item)) : List.of(item.get());
    }

    public Word word() {
        Token token = tokens.peek();
        if (token.sort() != Sort.STRING && token.text().indexOf(Token.UNDECODED) >= 0) {
            throw new Unreadable("a name in it is not saved as UTF-8", token.at());
        }
        String text = tokens.name();
        return new Word(text, grammar.key(text), token.sort() != Sort.WORD, token.at());
    }

    /** It stops before a dot and a star. */
    public List<Word> path() {
        List<Word> parts = new ArrayList<>(2);
        parts.add(word());
        while (tokens.sees(".") && !tokens.peek(1).is("*")) {
            tokens.take();
            parts.add(word());
        }
        return parts;
    }

    /** Hive puts one pair of backticks around the database and the table. */
    public List<Word> table() {
        if (tokens.sees(RESERVED) || tokens.sees(Sort.STRING)) {
            throw tokens.unexpected("a table");
        }
        List<Word> path = path();
        Word first = path.get(0);
        if (path.size() > 1) {
            return path;
        }
        tablesNamed.add(first.key());
        return first.quoted() && grammar.has(Trait.HIVE_NAMES) && !first.isVariable()
                ? split(first.text(), first.at())
                : path;
    }

    List<Word> split(String dotted, Position at) {
        return Stream.of(dotted.split("\\.", -1))
                .map(part -> Word.of(part, grammar, at))
                .toList();
    }

    /** The names of columns in parentheses, if they come next. Types and comments after them are passed over. */
    public List<Word> columns() {
        boolean listed = tokens.sees("(") && !seesQuery(0) && !tokens.accept("(", ")");
        return listed ? enclosed(() -> list(this::column)) : List.of();
    }

    private Word column() {
        Word name = Word.last(path());
        tokens.skipTo(",", ")");
        return name;
    }

    /** With or without AS. A word that starts a clause is an alias only where no such clause could be. */
    public Optional<Word> alias() {
        if (tokens.sees("as") && !tokens.peek(1).is("(")) {
            tokens.take();
            if (tokens.sees("from") && !endsItem(tokens.peek(1))) {
                throw tokens.unexpected("a name");
            }
            return Optional.of(word());
        }
        boolean named = tokens.sees(Sort.QUOTED_NAME)
                || tokens.sees(Sort.STRING)
                || (tokens.sees(Sort.WORD)
                        && !tokens.sees(RESERVED)
                        && (!tokens.sees(CLAUSES)
                                || (tokens.peek(1).sort() != Sort.END && endsItem(tokens.peek(1)))
                                || (tokens.sees(SCRIPTS) && AFTER_A_TABLE.has(tokens.peek(1)))));
        return named ? Optional.of(word()) : Optional.empty();
    }

    static boolean endsItem(Token next) {
        return next.is(",") || next.is(")") || next.is("from") || next.sort() == Sort.END;
    }

    /** Whether a query starts so many tokens ahead, and not a value or a join that only begins with one in parentheses. */
    public boolean seesQuery(int ahead) {
        int start = ahead;
        while (tokens.peek(start).is("(") && start < ahead + DEEPEST) {
            start++;
        }
        if (!startsQuery(start)) {
            return false;
        }
        // Each parenthesis but the outermost must be followed by what only a query can have.
        for (int open = start - ahead, inner = 0, i = start;
                open > 1 && tokens.peek(i).sort() != Sort.END;
                i++) {
            inner += tokens.peek(i).is("(") ? 1 : tokens.peek(i).is(")") ? -1 : 0;
            if (inner < 0) {
                inner = 0;
                open--;
                if (!tokens.peek(i + 1).is(")") && !AFTER_A_QUERY.has(tokens.peek(i + 1))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean startsQuery(int ahead) {
        Token first = tokens.peek(ahead);
        Token second = tokens.peek(ahead + 1);
        if (first.is("table")) {
            return second.sort() == Sort.WORD || second.sort() == Sort.QUOTED_NAME;
        }
        if (!first.is("values")) {
            return QUERIES.has(first);
        }
        // VALUES may be a column, and in MySQL a function of one.
        Token argument = tokens.peek(ahead + 2);
        boolean isCall = grammar.has(Trait.VERSIONED_COMMENTS)
                && second.is("(")
                && tokens.peek(ahead + 3).is(")")
                && argument.sort() != Sort.STRING
                && !argument.isNumber();
        boolean startsRow =
                second.sort() == Sort.SYMBOL ? second.is("(") : second.sort() != Sort.END && !RESERVED.has(second);
        return startsRow && !isCall;
    }
}
