package dev.metaplan.dataworks.sql.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.metaplan.dataworks.text.document.Lists;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What sets a dialect apart. Syntax that can mean only one thing is read in every dialect, and is not listed here.
 *
 * @param usualSchema where the server puts a table whose name has no schema, if that is the same for all users
 */
public record Grammar(Escapes escapes, Casing casing, String usualSchema, Vocabulary words, Set<Trait> traits) {
    private static final Pattern ASCII_CAPITALS = Pattern.compile("[A-Z]+");
    private static final int SHORT_NAME_BYTES = 63;

    /** What the case of a table's name means. */
    public enum Casing {
        MATTERS,
        IGNORED,
        LOWERED,
        RAISED
    }

    public enum Trait {
        HASH_COMMENTS,
        NESTED_COMMENTS,
        /** The text of a comment that starts with an exclamation mark is run. */
        VERSIONED_COMMENTS,
        DOUBLE_QUOTED_NAMES,
        /** Names such as {@code #scratch} and {@code serial#}. */
        HASH_IN_NAMES,
        DOLLAR_QUOTES,
        /** The comma, semicolon and parentheses of a Chinese keyboard count as the plain ones. */
        FULL_WIDTH,
        /** A name is cut to 63 bytes. */
        SHORT_NAMES,
        /** {@code q'[text]'}, {@code &variable}, and a slash that ends a block. */
        SQL_PLUS,
        /** {@code [name]}, GO, and statements that follow each other with nothing between them. */
        TRANSACT_SQL,
        /** Two columns may differ in case alone. */
        EXACT_COLUMNS,
        /** One pair of backticks may hold both the database and the table. */
        HIVE_NAMES,
        /** The first of three parts of a name is a catalog. */
        CATALOGS,
        /** A script starts in a catalog that is kept in memory. */
        SESSION_CATALOG,
        /** A schema lies inside the Database, and is no part of an address. */
        PROJECTS,
        /** One verb of ALTER TABLE is for all that follows, as in {@code ADD a int, b int}. */
        ONE_VERB,
        /** Keys are named and dropped as MySQL does it, and KEY starts an index. */
        MYSQL_KEYS,
        POSTGRES_KEYS,
        /** UNIQUE KEY after the columns is the primary key, and an ALTER may be for a rollup. */
        KEY_MODELS,
        /** ORDER BY gives the primary key unless another is named, and AS copies a table. */
        MERGE_TREES,
        /** PARTITION BY splits only the storage, and gives no partition key. */
        HIDDEN_PARTITIONS,
        /** A column that is defined again without a comment loses it. */
        FULL_REDEFINITION,
        /** A temporary table describes data that stays. */
        LASTING_TEMPORARIES,
        /** ROLLBACK takes back changes of tables. */
        TRANSACTIONS,
        /** Partition columns come last in a table, and the PARTITION clause of an INSERT names them. */
        PARTITION_COLUMNS,
        /** A select item may be a function that gives several columns, or a pattern in backticks. */
        WIDE_ITEMS,
        /** An arrow in an argument makes a function, and takes nothing out of JSON. */
        LAMBDAS,
        /** A mistake in a WITH query counts even if nothing reads it. */
        CHECKS_UNUSED_QUERIES,
        /** The columns under USING come first in the star of each joined table too. */
        SHARED_COLUMNS_FIRST,
        /** A backslash is itself in a text that has an R before it. */
        RAW_STRINGS;

        private static Set<Trait> of(Dialect dialect) {
            return switch (dialect) {
                case MIXED ->
                    mysql(HIVE_NAMES, LASTING_TEMPORARIES, FULL_WIDTH, PARTITION_COLUMNS, WIDE_ITEMS, LAMBDAS);
                case MYSQL, MARIADB -> mysql();
                case HIVE -> hive();
                case MAXCOMPUTE -> hive(PROJECTS, FULL_WIDTH, RAW_STRINGS);
                case SPARK -> hive(NESTED_COMMENTS, CATALOGS, CHECKS_UNUSED_QUERIES, SHARED_COLUMNS_FIRST, RAW_STRINGS);
                case STARROCKS, DORIS ->
                    EnumSet.of(HASH_COMMENTS, MYSQL_KEYS, FULL_REDEFINITION, KEY_MODELS, CATALOGS, LAMBDAS);
                case POSTGRESQL -> postgres(SHORT_NAMES);
                case HOLOGRES -> postgres();
                case ORACLE -> EnumSet.of(DOUBLE_QUOTED_NAMES, HASH_IN_NAMES, SQL_PLUS, EXACT_COLUMNS);
                case SQLSERVER ->
                    EnumSet.of(
                            NESTED_COMMENTS, DOUBLE_QUOTED_NAMES, HASH_IN_NAMES, TRANSACT_SQL, ONE_VERB, TRANSACTIONS);
                case FLINK -> EnumSet.of(CATALOGS, SESSION_CATALOG, FULL_REDEFINITION, LASTING_TEMPORARIES);
                case CLICKHOUSE ->
                    EnumSet.of(
                            HASH_COMMENTS, NESTED_COMMENTS, DOUBLE_QUOTED_NAMES, EXACT_COLUMNS, MERGE_TREES, LAMBDAS);
            };
        }

        private static Set<Trait> mysql(Trait... more) {
            return plus(more, HASH_COMMENTS, VERSIONED_COMMENTS, MYSQL_KEYS, FULL_REDEFINITION, HIDDEN_PARTITIONS);
        }

        private static Set<Trait> postgres(Trait... more) {
            return plus(
                    more,
                    NESTED_COMMENTS,
                    DOUBLE_QUOTED_NAMES,
                    DOLLAR_QUOTES,
                    EXACT_COLUMNS,
                    POSTGRES_KEYS,
                    TRANSACTIONS,
                    CHECKS_UNUSED_QUERIES);
        }

        private static Set<Trait> hive(Trait... more) {
            return plus(more, HASH_COMMENTS, HIVE_NAMES, ONE_VERB, PARTITION_COLUMNS, WIDE_ITEMS, LAMBDAS);
        }

        private static Set<Trait> plus(Trait[] more, Trait... shared) {
            return EnumSet.copyOf(Lists.concat(List.of(shared), List.of(more)));
        }
    }

    public static Grammar of(Dialect dialect) {
        Set<Trait> traits = Trait.of(dialect);
        return switch (dialect) {
            case MIXED -> new Grammar(Escapes.HIVE, Casing.MATTERS, "", Vocabulary.MYSQL, traits);
            case MYSQL, MARIADB -> new Grammar(Escapes.MYSQL, Casing.MATTERS, "", Vocabulary.MYSQL, traits);
            case HIVE, MAXCOMPUTE, SPARK -> new Grammar(Escapes.HIVE, Casing.IGNORED, "", Vocabulary.HIVE, traits);
            case STARROCKS, DORIS -> new Grammar(Escapes.MYSQL, Casing.MATTERS, "", Vocabulary.STARROCKS, traits);
            case POSTGRESQL, HOLOGRES ->
                new Grammar(Escapes.NONE, Casing.LOWERED, "public", Vocabulary.POSTGRESQL, traits);
            case ORACLE -> new Grammar(Escapes.NONE, Casing.RAISED, "", Vocabulary.ORACLE, traits);
            case SQLSERVER -> new Grammar(Escapes.NONE, Casing.IGNORED, "dbo", Vocabulary.SQLSERVER, traits);
            case FLINK -> new Grammar(Escapes.NONE, Casing.MATTERS, "", Vocabulary.FLINK, traits);
            case CLICKHOUSE -> new Grammar(Escapes.C, Casing.MATTERS, "", Vocabulary.CLICKHOUSE, traits);
        };
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether a Database stands for a schema, and its instance for the database. */
    public boolean hasSchemas() {
        return !usualSchema.isEmpty() || has(Trait.SQL_PLUS);
    }

    /** Equal for two stored names of columns that the server takes for one. */
    public String key(String name) {
        return has(Trait.EXACT_COLUMNS) ? name : name.toLowerCase(Locale.ROOT);
    }

    /** A cut never splits a character. */
    String shortened(String name) {
        if (!has(Trait.SHORT_NAMES) || name.length() * 3 <= SHORT_NAME_BYTES || Variables.areIn(name)) {
            return name;
        }
        CharBuffer letters = CharBuffer.wrap(name);
        boolean cut = UTF_8.newEncoder()
                .encode(letters, ByteBuffer.allocate(SHORT_NAME_BYTES), true)
                .isOverflow();
        return cut ? name.substring(0, letters.position()) : name;
    }

    /** A name without quotes, as the server stores it. */
    public String folded(String name) {
        return switch (casing) {
            case LOWERED ->
                ASCII_CAPITALS
                        .matcher(name)
                        .replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT));
            case RAISED -> name.toUpperCase(Locale.ROOT);
            case MATTERS, IGNORED -> name;
        };
    }
}
