package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.List;

/**
 * A key, an index or another constraint, as a script writes it.
 *
 * @param name empty if it has none
 * @param target with {@code targetColumns}, what a foreign key refers to
 * @param index the one whose columns it takes, if it lists none
 */
record KeyDefinition(
        Sort sort, String name, List<String> columns, List<String> target, List<String> targetColumns, String index) {
    static final Phrases IN_A_COLUMN = new Phrases("primary key, key, unique, foreign key, references");

    private static final Phrases ALWAYS = new Phrases("""
            primary key, foreign key, period for, watermark for, check (, check not for, exclude using, exclude (,
            unique (, unique nulls, unique clustered, unique nonclustered, supplemental log, scope for""");
    private static final Phrases AFTER_A_NAME =
            new Phrases("primary key, foreign key, unique, check, exclude, default, not null, assume");
    static final Phrases TYPES = new Phrases("""
            string, text, int, integer, bigint, smallint, tinyint, boolean, varchar, char, double, float, date, timestamp""");
    private static final Phrases TYPES_WITH_WORDS = new Phrases("""
            geometry, geography, nullable, lowcardinality, array, map, tuple, row, nested, struct""");
    private static final Phrases INDEX_KINDS =
            new Phrases("unique, fulltext, spatial, vector, local, global, clustered, nonclustered, columnstore, hash");

    private static final Phrases BARE_INDEXES = new Phrases("unique, fulltext, spatial");
    private static final Phrases CLUSTERING = new Phrases("clustered, nonclustered");

    enum Sort {
        PRIMARY,
        FOREIGN,
        UNIQUE,
        OTHER
    }

    static KeyDefinition over(Sort sort, String name, List<String> columns) {
        return new KeyDefinition(sort, name, columns, List.of(), List.of(), "");
    }

    static KeyDefinition other(String name) {
        return over(Sort.OTHER, name, List.of());
    }

    boolean isImported() {
        return sort == Sort.PRIMARY || sort == Sort.FOREIGN;
    }

    /** A column may be called key, index or constraint without quotes, so what follows the word decides. */
    static boolean isNext(Tokens item) {
        Tokens ahead = item.copy();
        if (ahead.accept(ALWAYS)) {
            return true;
        } else if (ahead.accept("constraint")) {
            if (ahead.atEnd() || ahead.sees(AFTER_A_NAME)) {
                return !ahead.atEnd();
            }
            boolean typed = ahead.sees(TYPES);
            ahead.take();
            return ahead.sees(AFTER_A_NAME) && (!typed || ahead.peek(2).is("("));
        } else if (item.grammar().has(Trait.MERGE_TREES)) {
            return (ahead.sees("index") && ahead.has("type"))
                    || (ahead.sees("projection") && ahead.peek(3).is("select"));
        }
        ahead.acceptAll(INDEX_KINDS);
        return (ahead.accept("key") || ahead.accept("index")) ? isIndex(ahead) : isBareIndex(item.copy());
    }

    private static boolean isBareIndex(Tokens item) {
        return item.accept(BARE_INDEXES) && isIndex(item);
    }

    /** Takes what follows the word that may start an index. */
    private static boolean isIndex(Tokens ahead) {
        if (ahead.sees("(") || ahead.sees("using") || ahead.sees("if", "not")) {
            return true;
        } else if (ahead.atEnd()
                || (ahead.sees(TYPES_WITH_WORDS) && !ahead.grammar().has(Trait.MYSQL_KEYS))) {
            return false;
        }
        boolean sized = ahead.take().keyword().matches("n?var(char|binary)");
        if (ahead.grammar().has(Trait.TRANSACT_SQL)) {
            ahead.acceptAll(INDEX_KINDS);
        }
        return ahead.sees("using") || seesNames(ahead, sized);
    }

    /** Whether a parenthesis opens here, with neither a type's length nor its values in it. */
    private static boolean seesNames(Tokens item, boolean sized) {
        Token first = item.peek(1);
        return item.sees("(")
                && first.sort() != Token.Sort.STRING
                && !first.isNumber()
                && !first.is("*")
                && !(sized && first.is("max"));
    }

    static KeyDefinition read(Tokens item) {
        String name = "";
        if (item.accept("constraint")) {
            item.accept("if", "not", "exists");
            name = item.sees(AFTER_A_NAME) ? "" : item.name();
        }
        if (item.accept("primary", "key")) {
            if (item.accept("using", "index")) {
                String index = item.name();
                return new KeyDefinition(
                        Sort.PRIMARY, name.isEmpty() ? index : name, List.of(), List.of(), List.of(), index);
            }
            return over(Sort.PRIMARY, name, columns(item));
        } else if (item.accept("foreign", "key")) {
            List<String> columns = columns(item);
            return item.accept("references") ? reference(item, name, columns) : over(Sort.FOREIGN, name, columns);
        }
        return item.accept("unique") && item.sees("(") ? over(Sort.UNIQUE, name, plainColumns(item)) : other(name);
    }

    /** SQL Server needs no comma before a key of the table, which then lists its own columns. */
    static KeyDefinition ofColumn(Tokens item, String name, String column) {
        Sort sort = item.sees("unique")
                ? Sort.UNIQUE
                : item.sees("primary") || item.sees("key") ? Sort.PRIMARY : Sort.FOREIGN;
        if (!item.sees("references")) {
            item.take();
            item.accept("key");
            item.accept(CLUSTERING);
        }
        List<String> columns = item.sees("(") ? columns(item) : List.of(column);
        if (sort != Sort.FOREIGN) {
            return over(sort, name, columns);
        }
        item.expect("references");
        return reference(item, name, columns);
    }

    private static KeyDefinition reference(Tokens item, String name, List<String> columns) {
        List<String> target = item.path();
        return new KeyDefinition(Sort.FOREIGN, name, columns, target, item.sees("(") ? columns(item) : List.of(), "");
    }

    /** Those of the next list. */
    static List<String> columns(Tokens item) {
        item.skipTo("(");
        return item.list().stream().map(Tokens::name).toList();
    }

    /** Those of an index, which may also have expressions. */
    static List<String> plainColumns(Tokens item) {
        return item.list().stream()
                .filter(part -> !part.atEnd() && !part.sees(Token.Sort.SYMBOL))
                .map(Tokens::name)
                .toList();
    }
}
