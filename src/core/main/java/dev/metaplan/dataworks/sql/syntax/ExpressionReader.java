package dev.metaplan.dataworks.sql.syntax;

import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads an expression. Syntax that can mean only one thing is read in every dialect. */
public final class ExpressionReader {
    private static final Pattern NUMBER =
            Pattern.compile("(?i)\\d+(\\.\\d*)?(e\\d*)?(l|s|y|bd|d|f)?|0[xb]\\p{XDigit}+");
    private static final Phrases CONSTANTS =
            new Phrases("null, true, false, ?, current date, current time, current timestamp, current timezone");
    /** A column of such a name wins where there is one. */
    private static final Phrases BUILT_IN = new Phrases("""
        default, sysdate, systimestamp, rownum, rowid, ora_rowscn, localtime, localtimestamp, user, session_user, system_user,
        current_date, current_time, current_timestamp, current_user, current_role, current_schema, current_catalog, utc_date,
        utc_time, utc_timestamp, grouping__id, input__file__name, block__offset__inside__file, row__id, _metadata,
        _partitiontime, _rowid, ctid, xmin, xmax, cmin, cmax, tableoid, oid, hg_shard_id, all, nfc, nfd, nfkc, nfkd,
            __doris_delete_sign__, __doris_sequence_col__, __doris_version_col__""");

    /** MaxCompute can name the constants of Java's classes. */
    private static final Set<String> JAVA = Set.of("java", "Integer", "Long", "Double", "Math");

    private static final Phrases PREFIXES = new Phrases("not, !, -, +, ~, @, : :, | /");
    /** They start a parameter, or a number without its zero. */
    private static final Phrases BEFORE_A_WORD = new Phrases(":, ?, &, .");

    private static final Phrases NEGATED = new Phrases("""
        in, global in, like, ilike, rlike, regexp, regexp_like, similar to, member of, includes, excludes, match, match_any, match_all,
        match_phrase, match_phrase_prefix, match_regexp""");
    private static final Phrases OPERATORS = new Phrases("""
        and, or, xor, & &, | |, =, = =, < >, ! =, ^ =, <, < =, >, > =, < = >, ! <, ! >, +, -, *, /, %, div, mod, &, |, ^, < <, > >, > > >, ~, ~ *,
        ~ ~, ~ ~ *, ! ~, ! ~ *, ! ~ ~, ! ~ ~ *, - >, - > >, #, # >, # > >, # -, @, @ >, < @, @ @, @ ?, ?, ? |, ? &, < - >, = >, : =, escape, sounds like, & >, < &, - #, - | -, :,
        overlaps, at time zone, is distinct from, is not distinct from""");
    private static final Phrases SYMMETRY = new Phrases("symmetric, asymmetric");
    private static final Phrases SUFFIXES = new Phrases("""
        is null, is not null, is true, is not true, is false, is not false, is unknown, is not unknown, is json, is not json,
        isnull, not isnull, notnull, not null, ( + )""");
    private static final Phrases TYPED_LITERALS = new Phrases("""
        date, time, timestamp, timestamptz, timestamp_ntz, timestamp_ltz, datetime, json, jsonb, uuid, numeric, decimal""");
    private static final Phrases BEFORE_A_QUOTE = new Phrases("x, b, r");
    private static final Phrases ZONED_LITERALS =
            new Phrases("timestamp with time zone, timestamp without time zone, time with time zone, double precision");
    static final Phrases UNITS = new Phrases("""
        year, quarter, month, week, day, hour, minute, second, millisecond, microsecond, years, months, weeks, days, hours, minutes,
        seconds, milliseconds, microseconds, year_month, day_hour, day_minute, day_second, hour_minute, hour_second, minute_second,
        day_microsecond, hour_microsecond, minute_microsecond, second_microsecond""");
    private static final Phrases STAR_EXCEPT = new Phrases("except (, exclude (");

    private static final int LONGEST_BOUND = 200;

    private final Cursor in;
    private final Tokens tokens;

    ExpressionReader(Cursor in) {
        this.in = in;
        this.tokens = in.tokens;
    }

    public Expr read() {
        return in.nested(this::operands);
    }

    private Expr operands() {
        List<Expr> operands = new ArrayList<>(2);
        boolean plain = true;
        do {
            while (tokens.accept(PREFIXES) || acceptWordPrefix()) {
                plain = false;
            }
            operands.add(suffixed(operand()));
            while (tokens.accept(SUFFIXES)) {
                plain = false;
            }
        } while (acceptOperator());
        return plain && operands.size() == 1 ? operands.get(0) : new Expr.Call("", operands);
    }

    private boolean acceptWordPrefix() {
        return tokens.peek(1).sort() != Sort.SYMBOL
                && startsValue(tokens.peek(1))
                && (tokens.accept("binary") || tokens.accept("prior"));
    }

    private boolean acceptOperator() {
        // A word such as MOD is an alias where no value follows it.
        if (tokens.sees(Sort.WORD) && !tokens.sees(Cursor.RESERVED) && Cursor.endsItem(tokens.peek(1))) {
            return false;
        }
        boolean negated = tokens.accept("not") || (NEGATED.has(tokens.peek(1)) && tokens.accept("!"));
        if (tokens.accept("between")) {
            tokens.accept(SYMMETRY);
            if (!tokens.hasSoon("and", LONGEST_BOUND)) {
                throw tokens.unexpected("AND");
            }
            return true;
        } else if (negated && !tokens.sees(NEGATED)) {
            throw tokens.unexpected("IN, LIKE or BETWEEN");
        }
        if (tokens.sees("operator", "(") && in.grammar.has(Trait.POSTGRES_KEYS)) {
            tokens.take();
            tokens.skip();
            return true;
        } else if (tokens.sees(Sort.SYMBOL) && in.grammar.has(Trait.POSTGRES_KEYS) && tokens.accept(OPERATORS)) {
            // There any run of these signs is an operator.
            while (tokens.sees(Sort.SYMBOL)
                    && !tokens.peek().spaced()
                    && "<>=~!@#%^&|*/".contains(tokens.peek().text())) {
                tokens.take();
            }
            return true;
        }
        return tokens.accept(NEGATED) || tokens.accept(OPERATORS);
    }

    private Expr suffixed(Expr operand) {
        Expr value = operand;
        for (int count = 0; count < Cursor.DEEPEST; count++) {
            if (tokens.accept(":", ":")) {
                value = new Expr.Cast(value, Expressions.type(tokens));
            } else if (tokens.accept("collate")) {
                tokens.path();
            } else if (tokens.accept(".", "*")) {
                value = new Expr.Part(
                        value, Word.of("*", in.grammar, tokens.peek(-1).at()));
            } else if (tokens.accept(".")
                    || (in.grammar.has(Trait.WIDE_ITEMS) && !tokens.peek().spaced() && tokens.accept(":"))) {
                Word name = in.word();
                value = tokens.sees("(") ? in.calls.read(name, List.of(value)) : new Expr.Part(value, name);
            } else if (tokens.sees("[")) {
                value = new Expr.Call("", Lists.concat(List.of(value), bracketed()));
            } else {
                return value;
            }
        }
        throw new Unreadable.PastLimit("a value in it has more than " + Cursor.DEEPEST + " casts, fields and indexes");
    }

    /** An index, a slice, or the items of an array or a map. */
    private List<Expr> bracketed() {
        List<Expr> inside = new ArrayList<>();
        for (String close = tokens.take().is("{") ? "}" : "]"; !tokens.accept(close); ) {
            if (tokens.peek(1).is(":") && tokens.peek(2).is("]")) {
                inside.add(in.nested(this::operand));
            } else if (!tokens.accept(",") && !tokens.accept(":")) {
                inside.add(read());
            }
        }
        return inside;
    }

    private Expr operand() {
        Token first = tokens.peek();
        Token second = tokens.peek(1);
        if (first.sort() == Sort.STRING) {
            return new Expr.Constant(tokens.strings());
        } else if (first.sort() == Sort.SYMBOL) {
            return symbolic();
        } else if (first.sort() == Sort.WORD && Character.isDigit(first.text().charAt(0))) {
            return number();
        } else if (tokens.accept("case")) {
            return branches();
        } else if (first.is("interval") && startsValue(second)) {
            return interval();
        } else if (isTypedLiteral(first, second)
                ? tokens.accept(first.keyword())
                : tokens.accept(ZONED_LITERALS) || acceptUnicode()) {
            tokens.strings();
            return Expr.Constant.OTHER;
        } else if (seesCollection(first, second)) {
            tokens.skip();
            return new Expr.Call("", tokens.sees("(") ? in.enclosed(this::values) : bracketed());
        } else if (first.is("new") && in.grammar.has(Trait.PROJECTS) && acceptJavaClass()) {
            return new Expr.Call("", in.enclosed(this::values));
        } else if (first.text().startsWith("@")
                && second.is(":")
                && tokens.peek(2).is("=")) {
            Word variable = in.word();
            tokens.accept(":", "=");
            return new Expr.Assignment(variable, read());
        }
        return !second.is(".") && tokens.accept(CONSTANTS) ? Expr.Constant.OTHER : nameOrCall();
    }

    /** Those between parentheses that belong to no function. */
    private List<Expr> values() {
        return in.calls.arguments("");
    }

    private boolean acceptUnicode() {
        return in.grammar.has(Trait.POSTGRES_KEYS) && tokens.peek(2).sort() == Sort.STRING && tokens.accept("u", "&");
    }

    /** As in {@code ARRAY[1]}, {@code ARRAY<CHAR(2)>['a']} and <code>MAP{1: 2}</code>. */
    private boolean seesCollection(Token first, Token second) {
        return first.is("array")
                ? (second.is("[") && !in.grammar.has(Trait.HIVE_NAMES)) || (second.is("<") && !second.spaced())
                : first.is("map") && second.is("{");
    }

    /** Passes over NEW and a class, if its arguments follow. Otherwise NEW is a column. */
    private boolean acceptJavaClass() {
        int end = 2;
        while (tokens.peek(end).is(".")) {
            end += 2;
        }
        if (tokens.peek(1).sort() != Sort.WORD
                || !startsValue(tokens.peek(1))
                || !(tokens.peek(end).is("(") || tokens.peek(end).is("<"))) {
            return false;
        }
        tokens.skipTo("(");
        return true;
    }

    private Expr symbolic() {
        if (tokens.sees("(")) {
            if (in.seesQuery(0)) {
                return new Expr.Subquery(in.enclosed(in.queries::read), true);
            }
            List<Expr> inside = in.enclosed(this::values);
            return inside.size() == 1 ? inside.get(0) : new Expr.Call("", inside);
        } else if (tokens.sees("[") || (tokens.sees("{") && in.grammar.has(Trait.KEY_MODELS))) {
            return new Expr.Call("", bracketed());
        } else if (tokens.sees(BEFORE_A_WORD)
                && tokens.peek(1).sort() != Sort.SYMBOL
                && !tokens.peek(1).spaced()
                && tokens.peek(1).sort() != Sort.END) {
            tokens.take();
            tokens.path();
        } else if (tokens.accept("{")) {
            // An escape of JDBC, such as {d '2024-01-31'}.
            tokens.until("}");
        } else if (!tokens.accept("?")) {
            throw tokens.unexpected("a value");
        }
        return Expr.Constant.OTHER;
    }

    /** A name may start with a digit, and {@code 7d} may be either. */
    private Expr number() {
        Token first = tokens.peek();
        if (!first.isNumber()) {
            return NUMBER.matcher(first.text()).matches() ? new Expr.Name(List.of(in.word()), true) : nameOrCall();
        }
        // Hive adds days to a date without the word INTERVAL. Elsewhere such a word is an alias.
        boolean added = tokens.peek(-1).is("+")
                || tokens.peek(-1).is("-")
                || tokens.peek(-1).is("(");
        tokens.take();
        if (added
                && in.grammar.has(Trait.HIVE_NAMES)
                && tokens.sees(UNITS)
                && (!Cursor.endsItem(tokens.peek(1)) || tokens.peek(1).is(")"))) {
            tokens.take();
        }
        return new Expr.Constant(first.text());
    }

    /** If it does not, the word before it is a column. */
    private static boolean startsValue(Token token) {
        return token.sort() == Sort.SYMBOL
                ? "-+(?:".contains(token.text())
                : token.sort() != Sort.END && !Cursor.RESERVED.has(token) && !NEGATED.has(token) && !token.is("end");
    }

    /** PostgreSQL takes any type before a text, and MySQL a character set. Otherwise the text is an alias. */
    private boolean isTypedLiteral(Token word, Token next) {
        return next.sort() == Sort.STRING
                && word.sort() == Sort.WORD
                && (TYPED_LITERALS.has(word)
                        || word.text().startsWith("_")
                        || (BEFORE_A_QUOTE.has(word) && !next.spaced())
                        || (in.grammar.has(Trait.POSTGRES_KEYS) && !Cursor.RESERVED.has(word)));
    }

    private Expr nameOrCall() {
        Token first = tokens.peek();
        if (tokens.sees(Cursor.RESERVED)) {
            throw tokens.unexpected("a value");
        }
        // MaxCompute calls another project's function as project:function(x).
        if (tokens.peek(1).is(":") && tokens.peek(3).is("(") && in.grammar.has(Trait.WIDE_ITEMS)) {
            tokens.take(2);
        }
        boolean mayBeVariable =
                first.keyword().startsWith("@") || (tokens.peek(-1).is("@") && !first.spaced());
        List<Word> path = in.path();
        if (tokens.accept(".", "*")) {
            return star(path);
        } else if (tokens.sees("(") && !tokens.sees(SUFFIXES)) {
            // It also calls the methods of a value.
            boolean mayBeMethod = path.size() > 1 && in.grammar.has(Trait.PROJECTS);
            return in.calls.read(
                    Word.last(path),
                    mayBeMethod ? List.of(new Expr.Name(path.subList(0, path.size() - 1), true)) : List.of());
        }
        boolean builtIn = BUILT_IN.has(first) && (path.size() == 1 || first.is("_metadata"));
        boolean ofJava = path.size() > 1 && in.grammar.has(Trait.PROJECTS) && JAVA.contains(first.text());
        return new Expr.Name(
                path, builtIn || ofJava || mayBeVariable || tokens.peek(-1).is("nextval"));
    }

    /** An expression, or a star where one may stand. */
    Expr readOrStar() {
        return tokens.accept("*") ? star(List.of()) : read();
    }

    private Expr star(List<Word> table) {
        List<Word> except = List.of();
        if (tokens.sees(STAR_EXCEPT) && !in.seesQuery(1)) {
            tokens.take();
            except = in.columns();
        }
        boolean replaces = tokens.peek(1).is("(") && tokens.accept("replace");
        return new Expr.Star(table, except, replaces ? in.enclosed(() -> in.list(in.queries::item)) : List.of());
    }

    private Expr branches() {
        List<Expr> parts = new ArrayList<>();
        if (!tokens.sees("when")) {
            parts.add(read());
        }
        tokens.expect("when");
        do {
            parts.add(read());
            tokens.expect("then");
            parts.add(read());
        } while (tokens.accept("when"));
        if (tokens.accept("else")) {
            parts.add(read());
        }
        tokens.expect("end");
        return new Expr.Call("", parts);
    }

    private Expr interval() {
        Word interval = in.word();
        Expr amount = tokens.sees(Sort.STRING)
                ? new Expr.Constant(tokens.strings())
                : UNITS.has(tokens.peek(1)) && tokens.peek().isNumber()
                        ? new Expr.Constant(tokens.take().text())
                        : read();
        if (!tokens.sees(UNITS) && amount instanceof Expr.Call) {
            // With no unit it is a column, as in "interval + 1".
            return new Expr.Call("", List.of(new Expr.Name(List.of(interval), true), amount));
        }
        // As in DAY(3) TO SECOND, or 1 DAY 2 HOURS.
        while (tokens.sees(UNITS)
                || tokens.sees("to")
                || (tokens.sees("(") && UNITS.has(tokens.peek(-1)))
                || ((tokens.peek().isNumber() || tokens.sees(Sort.STRING)) && UNITS.has(tokens.peek(1)))) {
            tokens.skip();
        }
        return new Expr.Call("", List.of(amount));
    }
}
