package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.sql.token.Token.Sort;

/** Finds the end of a type or a value, where no comma marks it. */
public final class Expressions {
    private static final Phrases TYPE_WORDS = new Phrases("""
            unsigned, signed, zerofill, precision, varying, array, multiset, with time zone, without time zone,
            with local time zone""");
    private static final Phrases TYPES_OF_TWO_WORDS = new Phrases("""
            long raw, long varchar, long varbinary, national char, national character, national varchar, nchar varchar""");
    private static final Phrases UNITS = new Phrases("""
            year, quarter, month, week, day, hour, minute, second, years, months, weeks, days, hours, minutes, seconds,
            to""");
    private static final Phrases PREFIXES = new Phrases("-, +, ~, !, =, <, >, |, &, ., not, interval, next value for");
    private static final Phrases OPERATORS = new Phrases("""
            -, +, *, /, %, ^, ~, !, =, <, >, |, &, ., ?, :, #, and, or, is, in, not in, like, not like, between, div, mod,
            at time zone""");

    private Expressions() {}

    /** As it was written, but on one line and without SQL Server's brackets. */
    public static String type(Tokens item) {
        if (item.peek().isNumber()
                || !(item.sees(Sort.WORD)
                        || (item.sees(Sort.QUOTED_NAME) && item.grammar().hasSchemas()))) {
            throw item.unexpected("a type");
        }
        Tokens start = item.copy();
        boolean interval = item.sees("interval");
        if (!item.accept(TYPES_OF_TWO_WORDS)) {
            item.skip();
        }
        while (true) {
            if (item.sees("(") || item.sees("[") || item.sees("array", "<") || item.accept(".")) {
                item.skip();
            } else if (!item.accept(TYPE_WORDS) && !(interval && item.accept(UNITS))) {
                break;
            }
        }
        var text = new StringBuilder();
        for (Token token : item.since(start).rest()) {
            boolean bracketed =
                    token.sort() == Sort.QUOTED_NAME && item.grammar().has(Grammar.Trait.TRANSACT_SQL);
            text.append(token.spaced() && !text.isEmpty() ? " " : "").append(bracketed ? token.text() : token.source());
        }
        return text.toString();
    }

    /** A value such as {@code -1.5}, {@code b'0'}, {@code now(3)} or {@code 'a'::text} ends before the next bare word. */
    public static void skip(Tokens item) {
        do {
            operand(item);
            while (item.accept(":", ":")) {
                type(item);
            }
        } while (item.accept(OPERATORS));
    }

    private static void operand(Tokens item) {
        Tokens start = item.copy();
        item.acceptAll(PREFIXES);
        boolean interval = item.since(start).has("interval");
        int cases = 0;
        do {
            cases += item.sees("case") ? 1 : item.sees("end") ? -1 : 0;
            item.skip();
        } while (cases > 0);
        while (item.sees("(") || item.sees("[") || item.sees(Sort.STRING) || (interval && item.sees(UNITS))) {
            item.skip();
        }
    }
}
