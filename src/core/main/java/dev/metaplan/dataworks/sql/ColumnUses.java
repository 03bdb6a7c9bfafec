package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads an expression of any dialect for the columns that it names. That needs no tree, so operators have no precedence. */
final class ColumnUses {
    private static final int DEEPEST = 100;
    private static final Pattern NO_COLUMN = Pattern.compile(
            "(?i)[\\d@$].*|null|true|false|sysdate|systimestamp|rownum|rowid|ora_rowscn|(current|utc)_\\w+|localtime(stamp)?"
                    + "|year|quarter|month|week|day|hour|minute|second|d|dd|m|mm|yy|yyyy|wk|hh|mi|ss"
                    + "|date|datetime|time|char|signed|unsigned|decimal");
    private static final Phrases RESERVED =
            new Phrases("and, or, where, select, from, in, is, like, between, when, then, else");
    private static final Phrases QUERIES = new Phrases("select, with, values");
    private static final Phrases PREFIXES = new Phrases("not, !, -, +, ~, @, prior, distinct");
    private static final Phrases VALUES =
            new Phrases("?, *, current date, current time, current timestamp, current timezone");
    /** They start a parameter, or a number without its zero. */
    private static final Phrases BEFORE_A_WORD = new Phrases(":, ?, &, .");

    private static final Phrases NEGATED = new Phrases("""
            in, global in, like, ilike, rlike, regexp, regexp_like, similar to, member of, includes, excludes, match_any,
            match_all, match_phrase, match_phrase_prefix, match_regexp""");
    private static final Phrases OPERATORS = new Phrases("""
            and, or, xor, & &, | |, =, = =, < >, ! =, ^ =, <, < =, >, > =, < = >, +, -, *, /, %, div, mod, &, |, ^, < <, > >,
            ~, ~ *, ! ~, ! ~ *, - >, - > >, # >, # > >, @ >, < @, @ @, ?, ? |, ? &, < - >, = >, escape, sounds like,
            & >, < &, - #, * =, = *, :, overlaps, at time zone, is distinct from, is not distinct from""");
    private static final Phrases SYMMETRY = new Phrases("symmetric, asymmetric");
    private static final Phrases SUFFIXES = new Phrases("""
            is null, is not null, is true, is not true, is false, is not false, is unknown, is not unknown, is json,
            is not json, isnull, not isnull, notnull, not null, ( + )""");
    private static final Phrases TYPED_LITERALS =
            new Phrases("date, time, timestamp, timestamptz, datetime, json, jsonb, uuid, x, b, r");
    private static final Phrases ZONED_LITERALS = new Phrases("timestamp with time zone, timestamp without time zone");
    private static final Phrases UNITS = new Phrases("""
            year, quarter, month, week, day, hour, minute, second, microsecond, years, months, weeks, days, hours, minutes,
            seconds, year_month, day_hour, day_minute, day_second, hour_minute, hour_second, minute_second, to""");
    private static final Phrases TAKE_A_WORD_FIRST = new Phrases("""
            extract, datepart, datename, timestampadd, timestampdiff, get_format""");
    private static final Phrases BEFORE_AN_ARGUMENT =
            new Phrases("leading from, trailing from, both from, leading, trailing, both");
    private static final Phrases BETWEEN_ARGUMENTS = new Phrases("from, for, placing");
    private static final Phrases AFTER_THE_ARGUMENTS =
            new Phrases("as, using, returning, order by, separator, ignore nulls");
    private static final Phrases AFTER_A_CALL = new Phrases("against, over, filter, within group");

    private final List<Token> found = new ArrayList<>();
    private int depth;

    private ColumnUses() {}

    /**
     * The last part of each name that stands for a column.
     *
     * @throws Unreadable if the tokens are not an expression, or a list of them
     */
    static List<Token> in(Tokens expression) {
        var uses = new ColumnUses();
        do {
            uses.expression(expression);
        } while (expression.accept(","));
        expression.expectEnd();
        return uses.found;
    }

    private void expression(Tokens tokens) {
        if (++depth > DEEPEST) {
            tokens.skipRest();
        } else {
            do {
                operand(tokens);
            } while (operator(tokens));
        }
        depth--;
    }

    /** Passes over what follows an operand, and says whether another must come. */
    private boolean operator(Tokens tokens) {
        while (true) {
            if (tokens.accept(":", ":")) {
                Expressions.type(tokens);
            } else if (tokens.accept("collate") || tokens.accept(".")) {
                tokens.path();
            } else if (tokens.sees("[")) {
                tokens.skip();
            } else if (!tokens.accept(SUFFIXES)) {
                break;
            }
        }
        boolean negated = tokens.accept("not");
        if (tokens.accept("between")) {
            tokens.accept(SYMMETRY);
            if (!tokens.has("and")) {
                throw tokens.unexpected("AND");
            }
            return true;
        } else if (negated && !tokens.sees(NEGATED)) {
            throw tokens.unexpected("IN, LIKE or BETWEEN");
        }
        return tokens.accept(NEGATED) || tokens.accept(OPERATORS);
    }

    private void operand(Tokens tokens) {
        tokens.acceptAll(PREFIXES);
        if (tokens.sees("binary") && startsValue(tokens.peek(1))) {
            tokens.take();
        }
        Token first = tokens.peek();
        if (tokens.sees("(")) {
            arguments(first, tokens.group());
        } else if (tokens.accept("case")) {
            branches(tokens);
        } else if (tokens.sees("interval") && startsValue(tokens.peek(1))) {
            tokens.take();
            interval(tokens);
        } else if (tokens.sees(Sort.STRING) || isTypedLiteral(first, tokens.peek(1))) {
            tokens.accept(first.keyword());
            tokens.string();
        } else if (tokens.accept(ZONED_LITERALS)) {
            tokens.string();
        } else if (tokens.sees(BEFORE_A_WORD)
                && tokens.peek(1).sort() == Sort.WORD
                && !tokens.peek(1).spaced()) {
            tokens.take();
            tokens.path();
        } else if (tokens.accept("{")) {
            // An escape of JDBC, such as {d '2024-01-31'}.
            tokens.until("}");
        } else if (tokens.sees("array", "[")) {
            tokens.take();
        } else if (!tokens.accept(VALUES)) {
            nameOrCall(tokens);
        }
    }

    /** If it does not, the word before it is a column. */
    private static boolean startsValue(Token token) {
        return token.sort() == Sort.SYMBOL
                ? "-(?:".contains(token.text())
                : token.sort() != Sort.END && !RESERVED.has(token);
    }

    /** MySQL names a character set there, after an underscore. */
    private static boolean isTypedLiteral(Token word, Token next) {
        return next.sort() == Sort.STRING
                && (TYPED_LITERALS.has(word) || word.keyword().startsWith("_"));
    }

    private void nameOrCall(Tokens tokens) {
        if (tokens.sees(RESERVED)) {
            throw tokens.unexpected("a value");
        }
        Tokens start = tokens.copy();
        tokens.path();
        Token name = tokens.since(start).get(tokens.since(start).size() - 1);
        if (tokens.sees("(") && !tokens.sees(SUFFIXES)) {
            arguments(name, tokens.group());
            while (tokens.accept(AFTER_A_CALL)) {
                tokens.skip();
            }
        } else if (name.sort() == Sort.QUOTED_NAME
                || !NO_COLUMN.matcher(name.text()).matches()) {
            found.add(name);
        }
    }

    private void branches(Tokens tokens) {
        if (!tokens.sees("when")) {
            expression(tokens);
        }
        tokens.expect("when");
        do {
            expression(tokens);
            tokens.expect("then");
            expression(tokens);
        } while (tokens.accept("when"));
        if (tokens.accept("else")) {
            expression(tokens);
        }
        tokens.expect("end");
    }

    private void interval(Tokens tokens) {
        if (tokens.sees(Sort.STRING)) {
            tokens.take();
        } else {
            expression(tokens);
        }
        while (tokens.sees(UNITS) || tokens.sees("(")) {
            tokens.skip();
        }
    }

    /** A subquery's columns belong to another table, and only the dialect tells which argument of CONVERT is the type. */
    private void arguments(Token function, Tokens list) {
        if (list.atEnd()
                || list.sees(QUERIES)
                || (list.sees("(") && QUERIES.has(list.peek(1)) && list.has("union"))
                || (function.keyword().endsWith("convert") && !list.has("using"))) {
            return;
        } else if (TAKE_A_WORD_FIRST.has(function)
                && (list.peek(1).is(",") || list.peek(1).is("from"))) {
            list.take();
            list.take();
        }
        list.accept(BEFORE_AN_ARGUMENT);
        do {
            expression(list);
        } while (list.accept(",") || list.accept(BETWEEN_ARGUMENTS));
        if (!list.sees(AFTER_THE_ARGUMENTS)) {
            list.expectEnd();
        }
    }
}
