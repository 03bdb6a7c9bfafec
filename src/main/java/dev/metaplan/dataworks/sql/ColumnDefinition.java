package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.Keys;
import java.util.List;

/** Reads one column of CREATE TABLE. Every clause must be known, as passing over a word could lose the next column. */
final class ColumnDefinition {
    private static final List<String> TYPE_WORDS = List.of("unsigned", "signed", "zerofill", "precision", "varying");
    private static final List<String> FLAGS = List.of(
            "not",
            "null",
            "unique key",
            "unique",
            "auto_increment",
            "binary",
            "visible",
            "invisible",
            "generated always",
            "as row start",
            "as row end",
            "virtual",
            "stored",
            "persistent",
            "with system versioning",
            "without system versioning",
            "enforced",
            "enable",
            "disable",
            "validate",
            "novalidate",
            "rely",
            "norely",
            "on delete set default",
            "on update set default",
            "action");
    private static final List<String> WITH_VALUE = List.of(
            "default",
            "check",
            "as",
            "constraint",
            "character set",
            "charset",
            "collate",
            "on update",
            "on delete",
            "match",
            "srid",
            "column_format",
            "storage");

    private ColumnDefinition() {}

    static Mapping read(SqlTokens item) {
        Mapping column = Mapping.empty().with(Keys.NAME, item.name()).with(Keys.TYPE, type(item));
        while (!item.atEnd()) {
            if (column.get(Keys.COMMENT).isAbsent() && item.accept("comment")) {
                column = column.with(Keys.COMMENT, item.string());
            } else if (item.accept("primary", "key") || item.accept("key")) {
                column = column.with(ColumnSpec.PRIMARY_KEY, Scalar.of(true));
            } else if (item.accept("references")) {
                skipValue(item);
                column = column.with(ColumnSpec.FOREIGN_KEY, Scalar.of(true));
            } else if (!item.acceptAny(FLAGS)) {
                if (!item.acceptAny(WITH_VALUE)) {
                    throw item.unexpected("a comma");
                }
                skipValue(item);
            }
        }
        return column;
    }

    private static String type(SqlTokens item) {
        SqlTokens.Token first = item.peek();
        if (first.sort() != SqlTokens.Sort.WORD) {
            throw item.unexpected("a type");
        }
        do {
            item.skip();
        } while (item.sees("(") || item.seesAny(TYPE_WORDS));
        item.accept("with", "local", "time", "zone");
        return item.since(first);
    }

    /** A value such as {@code -1.5}, {@code b'0'}, {@code now(3)} or {@code shop.people (id)} ends before the next bare word. */
    private static void skipValue(SqlTokens item) {
        boolean open;
        do {
            open = item.peek().sort() == SqlTokens.Sort.SYMBOL && !item.sees("(");
            item.skip();
        } while (open
                || (!item.atEnd()
                        && (item.peek().sort() == SqlTokens.Sort.SYMBOL
                                || item.peek().sort() == SqlTokens.Sort.STRING)));
    }
}
