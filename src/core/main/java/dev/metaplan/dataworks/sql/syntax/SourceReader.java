package dev.metaplan.dataworks.sql.syntax;

import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what follows FROM. */
public final class SourceReader {
    private static final Phrases JOIN_WORDS =
            new Phrases("inner, cross, outer, left, right, full, semi, anti, only, natural");
    private static final Phrases JOINS = new Phrases("join, straight_join, apply");
    private static final Phrases OPTIONS = new Phrases("""
            partition (, partitions (, temporary partition (, tablet (, tablesample (, tablesample system (,
            tablesample bernoulli (, repeatable (, with (""");

    private static final Phrases INDEX_HINTS =
            new Phrases("use index, force index, ignore index, use key, force key, ignore key");
    private static final int MOST_PIVOTED = 100_000;

    private static final Phrases PAST_STATES = new Phrases(
            "timestamp as of, version as of, for timestamp as of, for version as of, for system_time as of, for system_version as of, timestamp between, version between");
    /** PostgreSQL names their one column after the alias. */
    private static final Set<String> OF_ONE_COLUMN =
            Set.of("generate_series", "generate_subscripts", "regexp_split_to_table", "string_to_table");

    private final Cursor in;
    private final Tokens tokens;

    SourceReader(Cursor in) {
        this.in = in;
        this.tokens = in.tokens;
    }

    public List<Source> list() {
        return in.list(this::joined);
    }

    public Source joined() {
        return in.nested(this::chain);
    }

    private Source chain() {
        Source first = primary();
        List<Source.Join> joins = new ArrayList<>();
        int withoutCondition = 0;
        while (true) {
            if (tokens.sees("lateral", "view")) {
                joins.add(Source.Join.of(lateralView()));
            } else if (seesJoin()) {
                joins.add(join());
                withoutCondition += joins.get(joins.size() - 1).on().isEmpty() ? 1 : 0;
            } else if (withoutCondition > 0 && acceptOn()) {
                // In a JOIN b JOIN c ON x ON y, the last condition is for an earlier join.
                withoutCondition--;
                joins.add(Source.Join.of(new Source.Derived(SqlQuery.NOTHING, false), in.expressions.read()));
            } else if (seesTurn()) {
                in.deepen();
                first = aliased(turned(joins.isEmpty() ? first : new Source.Joined(first, List.copyOf(joins))));
                joins.clear();
            } else {
                return joins.isEmpty() ? first : new Source.Joined(first, joins);
            }
        }
    }

    private boolean seesJoin() {
        int ahead = 0;
        while (JOIN_WORDS.has(tokens.peek(ahead))) {
            ahead++;
        }
        return JOINS.has(tokens.peek(ahead));
    }

    private Source.Join join() {
        Set<String> words = new HashSet<>();
        while (!tokens.accept(JOINS)) {
            words.add(tokens.take().keyword());
        }
        boolean semi = words.contains("semi") || words.contains("anti") || words.contains("only");
        Source.Side side = words.contains("right")
                ? (semi ? Source.Side.ONLY_RIGHT : Source.Side.RIGHT)
                : semi ? Source.Side.ONLY_LEFT : words.contains("full") ? Source.Side.BOTH : Source.Side.LEFT;
        // StarRocks has its hints in brackets.
        if (tokens.sees("[")) {
            tokens.skip();
        }
        Source source = primary();
        List<Expr> on = acceptOn() ? List.of(in.expressions.read()) : List.of();
        List<Word> using = on.isEmpty() && tokens.accept("using") ? in.columns() : List.of();
        return new Source.Join(side, source, words.contains("natural"), using, on);
    }

    private boolean acceptOn() {
        return !tokens.sees("on", "conflict") && !tokens.sees("on", "duplicate") && tokens.accept("on");
    }

    Source lateralView() {
        tokens.accept("lateral", "view");
        tokens.accept("outer");
        if (tokens.peek(1).is(":")) {
            tokens.until(":");
        }
        List<Word> name = in.path();
        Source function = function(name);
        Word alias = tokens.sees("as") ? Word.last(name) : in.alias().orElse(Word.last(name));
        Optional<Word> first = in.alias();
        List<Word> columns = new ArrayList<>(first.stream().toList());
        if (first.isEmpty() && tokens.accept("as")) {
            columns.addAll(in.columns());
        }
        while (first.isPresent() && !tokens.peek(1).is("(") && tokens.accept(",")) {
            columns.add(in.word());
        }
        return new Source.Aliased(function, alias, columns);
    }

    private Source function(List<Word> name) {
        return new Source.Generated(
                name, in.enclosed(() -> in.calls.arguments(Word.last(name).key())));
    }

    /** A table with no joins, as UPDATE, DELETE and MERGE name theirs. */
    public Source primary() {
        boolean lateral = !Cursor.endsItem(tokens.peek(1)) && tokens.accept("lateral");
        if (tokens.sees("(")) {
            return aliased(
                    in.seesQuery(0)
                            ? new Source.Derived(in.enclosed(in.queries::read), lateral)
                            : in.enclosed(this::several));
        } else if (tokens.accept("values")) {
            return aliased(new Source.Derived(in.queries.rows(), true));
        } else if (tokens.sees("table", "(")) {
            tokens.take();
            return aliased(in.enclosed(() -> in.nested(this::primary)));
        } else if (in.grammar.has(Trait.POSTGRES_KEYS)) {
            tokens.accept("only");
        }
        List<Word> path = in.table();
        if (!tokens.sees("(")) {
            return aliased(new Source.Table(path));
        }
        Source function = function(path);
        boolean numbered = tokens.accept("with", "ordinality");
        if (tokens.peek(1).is("(") && tokens.accept("as")) {
            return new Source.Aliased(function, Word.last(path), in.columns());
        }
        if (!(aliased(function) instanceof Source.Aliased given)) {
            return new Source.Aliased(function, Word.last(path), List.of());
        }
        List<Word> columns = new ArrayList<>(given.columns());
        if (columns.isEmpty() && OF_ONE_COLUMN.contains(Word.last(path).key()) && in.grammar.has(Trait.POSTGRES_KEYS)) {
            columns.add(given.alias());
        }
        if (numbered && columns.size() == 1) {
            columns.add(Word.of("ordinality", in.grammar, given.alias().at()));
        }
        return new Source.Aliased(function, given.alias(), columns);
    }

    private Source several() {
        List<Source> all = list();
        return new Source.Joined(
                all.get(0), all.stream().skip(1).map(Source.Join::of).toList());
    }

    Source aliased(Source source) {
        options();
        Source named = in.alias()
                .<Source>map(alias -> new Source.Aliased(source, alias, in.columns()))
                .orElse(source);
        options();
        return named;
    }

    private void options() {
        while (true) {
            if (tokens.sees(INDEX_HINTS) || tokens.sees(OPTIONS)) {
                tokens.skipTo("(");
                tokens.skip();
            } else if (in.grammar.has(Trait.KEY_MODELS) && (tokens.sees("[") || tokens.accept("partition"))) {
                tokens.skip();
            } else if (tokens.accept(PAST_STATES)) {
                in.expressions.read();
            } else {
                return;
            }
        }
    }

    private boolean seesTurn() {
        return tokens.sees("pivot", "(") || tokens.sees("unpivot");
    }

    private Source turned(Source source) {
        if (tokens.accept("pivot")) {
            return in.nested(() -> in.enclosed(() -> pivot(source)));
        }
        tokens.take();
        if (tokens.accept("include") || tokens.accept("exclude")) {
            tokens.expect("nulls");
        }
        return in.enclosed(() -> unpivot(source));
    }

    private Source pivot(Source source) {
        List<SqlQuery.Item> aggregates = in.list(in.queries::item);
        tokens.expect("for");
        List<Expr> keys = in.oneOrList(this::column);
        tokens.expect("in");
        List<Source.Made> made = new ArrayList<>();
        for (SqlQuery.Item value : in.enclosed(() -> in.list(in.queries::item))) {
            String name = !value.aliases().isEmpty()
                    ? value.aliases().get(0).text()
                    : value.value() instanceof Expr.Constant constant ? constant.text() : "";
            if (made.size() * (long) keys.size() > MOST_PIVOTED) {
                throw new Unreadable.PastLimit("its PIVOT makes more columns than the limit of " + MOST_PIVOTED);
            }
            for (SqlQuery.Item aggregate : aggregates) {
                String suffix =
                        aggregate.aliases().isEmpty() || (aggregates.size() == 1 && !in.grammar.has(Trait.PROJECTS))
                                ? ""
                                : "_" + aggregate.aliases().get(0).text();
                boolean certain = !value.aliases().isEmpty()
                        && aggregates.size() == 1 == aggregate.aliases().isEmpty();
                made.add(new Source.Made(
                        Word.of(name + suffix, in.grammar, value.at()),
                        certain,
                        Lists.concat(List.of(aggregate.value()), keys)));
            }
        }
        return new Source.Turned(source, made, keys);
    }

    private Source unpivot(Source source) {
        List<Word> values = in.oneOrList(in::word);
        tokens.expect("for");
        List<Source.Made> made = new ArrayList<>();
        in.oneOrList(in::word).forEach(name -> made.add(new Source.Made(name, true, List.of())));
        tokens.expect("in");
        List<List<Expr>> rows = in.enclosed(() -> in.list(() -> {
            List<Expr> row = in.oneOrList(this::column);
            tokens.skipTo(",", ")");
            return row;
        }));
        for (int i = 0; i < values.size(); i++) {
            int place = i;
            Stream<Expr> from =
                    rows.stream().flatMap(row -> row.stream().skip(place).limit(1));
            made.add(new Source.Made(values.get(i), true, from.toList()));
        }
        return new Source.Turned(source, made, List.of());
    }

    private Expr column() {
        return new Expr.Name(in.path(), false);
    }
}
