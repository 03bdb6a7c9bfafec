package dev.metaplan.dataworks.sql.syntax;

import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the arguments of a function, and the window or filter after them. */
final class CallReader {
    private static final Phrases TAKE_A_WORD_FIRST = new Phrases("extract, timestampadd, timestampdiff, get_format");
    /** An argument of these may be the name of a type or of a sequence. */
    private static final Set<String> TAKE_ANY_WORD = Set.of("convert", "try_convert", "nextval");

    private static final Phrases CASTS = new Phrases("cast, try_cast, safe_cast");
    private static final Pattern ABOUT_TIME = Pattern.compile(".*(date|time|trunc|day|part).*");
    private static final Phrases SHORT_UNITS =
            new Phrases("d, dd, m, mm, yy, yyyy, wk, hh, mi, ss, dayofyear, floor, ceil, date, time, datetime");
    private static final Phrases BEFORE_AN_ARGUMENT = new Phrases("distinct, all, variadic");
    private static final Phrases BEFORE_TRIMMED =
            new Phrases("leading from, trailing from, both from, leading, trailing, both, from");
    private static final Phrases BETWEEN_ARGUMENTS = new Phrases("from, for, placing, separator, limit, value");
    private static final Phrases TO_THE_END = new Phrases(
            "using, returning, columns, passing, on overflow, null on, absent on, in boolean mode, in natural, with query");
    private static final Phrases NULLS = new Phrases("ignore nulls, respect nulls");
    private static final Phrases DIRECTIONS = new Phrases("asc, desc, nulls first, nulls last, using <, using >");
    private static final Phrases WINDOW_KEYS =
            new Phrases("partition by, order by, distribute by, sort by, cluster by");
    private static final Phrases FRAMES = new Phrases("rows, range, groups");

    private final Cursor in;
    private final Tokens tokens;

    CallReader(Cursor in) {
        this.in = in;
        this.tokens = in.tokens;
    }

    /** Reads from the opening parenthesis. The receiver is the value whose method it may be. */
    Expr read(Word name, List<Expr> receiver) {
        String function = name.text().toLowerCase(Locale.ROOT);
        if (function.equals("exists") && in.seesQuery(0)) {
            return new Expr.Subquery(in.enclosed(in.queries::read), false);
        } else if (CASTS.has(tokens.peek(-1))) {
            return in.enclosed(this::cast);
        } else if ((function.equals("values") || function.equals("value"))
                && tokens.peek(2).is(")")
                && in.grammar.has(Trait.MYSQL_KEYS)) {
            // MySQL's name for a value that was to be inserted.
            return new Expr.Name(List.of(Word.of("excluded", in.grammar, name.at()), in.enclosed(in::word)), false);
        } else if (function.equals("max_pt")
                && tokens.peek(1).sort() == Sort.STRING
                && tokens.peek(2).is(")")) {
            Token table = in.enclosed(tokens::take);
            return new Expr.LastPartition(in.split(table.text(), table.at()));
        }
        List<Expr> arguments = in.enclosed(() -> arguments(function));
        arguments.addAll(receiver);
        while (true) {
            if (tokens.accept("filter", "(", "where")) {
                arguments.add(in.expressions.read());
                tokens.expect(")");
            } else if (tokens.accept("within", "group")
                    || (!Cursor.endsItem(tokens.peek(1)) && tokens.accept("over"))) {
                arguments.addAll(window());
            } else if (tokens.peek(1).is("(") && tokens.accept("against")) {
                tokens.skip();
            } else if (!tokens.accept(NULLS)) {
                return new Expr.Call(function, arguments);
            }
        }
    }

    private Expr cast() {
        Expr value = in.expressions.read();
        tokens.expect("as");
        var cast = new Expr.Cast(value, Expressions.type(tokens));
        tokens.skipTo(")");
        return cast;
    }

    List<Expr> arguments(String function) {
        List<Expr> arguments = new ArrayList<>();
        if (tokens.sees(")")) {
            return arguments;
        } else if (in.seesQuery(-1) && !tokens.sees("from")) {
            arguments.add(new Expr.Subquery(in.queries.read(), true));
            return arguments;
        } else if (TAKE_A_WORD_FIRST.has(tokens.peek(-2))
                && (tokens.peek(1).is("from") || (tokens.peek(1).is(",") && isUnit(tokens.peek())))) {
            tokens.take(2);
        } else if (!tokens.peek(1).is(",") && !tokens.peek(1).is(")")) {
            tokens.accept(function.equals("trim") ? BEFORE_TRIMMED : BEFORE_AN_ARGUMENT);
        }
        do {
            arguments.add(argument(function));
            // In MySQL a type follows the first argument of CONVERT.
            if (function.equals("convert") && in.grammar.has(Trait.MYSQL_KEYS)) {
                tokens.skipTo(")");
            }
            if (tokens.accept("as")) {
                do {
                    tokens.skip();
                } while (tokens.sees("("));
            }
            if (tokens.accept("order", "by")) {
                arguments.addAll(sortKeys());
            }
            tokens.accept(NULLS);
        } while (tokens.accept(",") || tokens.accept(BETWEEN_ARGUMENTS));
        if (tokens.sees(TO_THE_END)) {
            tokens.skipTo(")");
        }
        return arguments;
    }

    private static boolean isUnit(Token word) {
        return ExpressionReader.UNITS.has(word)
                || SHORT_UNITS.has(word)
                || word.keyword().startsWith("sql_tsi_");
    }

    private Expr argument(String function) {
        Token first = tokens.peek();
        Token second = tokens.peek(1);
        if (first.sort() == Sort.WORD
                && (second.is(",") || second.is(")"))
                && !function.isEmpty()
                && !first.isNumber()
                && (TAKE_ANY_WORD.contains(function)
                        || (isUnit(first) && ABOUT_TIME.matcher(function).matches()))) {
            return new Expr.Name(List.of(in.word()), true);
        } else if ((second.is("=") && tokens.peek(2).is(">"))
                || (second.is(":") && tokens.peek(2).is("=") && !first.text().startsWith("@"))) {
            // The name of a parameter.
            tokens.take(3);
        } else if (!function.isEmpty() && in.grammar.has(Trait.LAMBDAS) && seesLambda()) {
            List<Word> parameters = in.oneOrList(in::word);
            tokens.accept("-", ">");
            return new Expr.Lambda(parameters, in.expressions.read());
        }
        return in.expressions.readOrStar();
    }

    private boolean seesLambda() {
        int arrow = 1;
        if (tokens.sees("(")) {
            while (tokens.peek(arrow + 1).is(",")) {
                arrow += 2;
            }
            arrow += 2;
        }
        // StarRocks also has the arrow of JSON, which a path follows.
        Token body = tokens.peek(arrow + 2);
        return tokens.peek(arrow).is("-")
                && tokens.peek(arrow + 1).is(">")
                && !body.is(">")
                && !(body.sort() == Sort.STRING && in.grammar.has(Trait.KEY_MODELS));
    }

    /** The keys of an ORDER BY, with their directions. */
    List<Expr> sortKeys() {
        return in.list(() -> {
            Expr key = in.expressions.read();
            tokens.acceptAll(DIRECTIONS);
            return key;
        });
    }

    /** The keys of a window. Its frame names no column. */
    List<Expr> window() {
        if (!tokens.sees("(")) {
            return List.of(new Expr.Window(in.word()));
        }
        return in.enclosed(() -> {
            List<Expr> keys = new ArrayList<>();
            if (!tokens.sees(")") && !tokens.sees(WINDOW_KEYS) && !tokens.sees(FRAMES)) {
                keys.add(new Expr.Window(in.word()));
            }
            while (tokens.accept(WINDOW_KEYS)) {
                keys.addAll(sortKeys());
            }
            if (tokens.sees(FRAMES)) {
                tokens.skipTo(")");
            }
            return keys;
        });
    }
}
