package dev.metaplan.dataworks.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes random statements, each of one line, from forms whose parts in angle brackets are filled in. It keeps no model of
 * the tables: names are few, so many statements fit, and the server refuses the rest.
 *
 * @param types each as a script writes it, with the catalog's spelling
 */
record Migrations(List<String> forms, Map<String, List<String>> parts, Map<String, String> types) {
    private static final Pattern PART = Pattern.compile("<([a-z]+)(=?)>");

    /**
     * One statement adds a column and renames another to the same name. If that other does not exist, MariaDB changes the
     * new one, and the reader reports the missing one.
     */
    static final Pattern QUIRK =
            Pattern.compile("(?=.*CHANGE COLUMN (?:`[^`]+`|\\w+) (`[^`]+`|\\w+) ).*(?:ADD \\(?|EXISTS |, )\\1 .*");

    /** Each foreign key gets an index, as MariaDB can lose one that rests on a primary key when that is replaced. */
    static final Migrations MYSQL = new Migrations(
            """
            CREATE TABLE <table> (id int PRIMARY KEY, a int <extra>, b <type> <extra>, `key` <type>) COMMENT=<text>
            CREATE TABLE IF NOT EXISTS <table> (id int, a int, c int <extra>, PRIMARY KEY (id, a), KEY c (c)) ENGINE=InnoDB
            CREATE OR REPLACE TABLE <table> (id int PRIMARY KEY, a int, c <type>)
            CREATE TABLE <table> (id int KEY, a int, b int, KEY (<column=>), FOREIGN KEY (<column=>) REFERENCES db.parent (id))
            CREATE TABLE parent (id int PRIMARY KEY)
            CREATE TABLE <table> LIKE <table>
            CREATE TABLE <table> AS SELECT id, <column> AS `列 1` FROM <table> WHERE id > 0
            DROP TABLE <table>
            RENAME TABLE <table> TO <table>
            RENAME TABLE <table=> TO swap, t1 TO <table=>, swap TO t1
            ALTER TABLE <table> RENAME TO <table>
            ALTER TABLE <table> <action>
            ALTER TABLE <table> <action>
            ALTER TABLE <table> <action>, <action>
            ALTER TABLE <table> <action>, <action>, <action>
            ALTER TABLE <table> CHANGE a b <type>, CHANGE b a <type> <place>
            ALTER TABLE <table> ADD <column=> <type> <extra>, DROP <column=>
            ALTER TABLE <table> ADD KEY (<column=>), ADD FOREIGN KEY (<column=>) REFERENCES db.parent (id)
            ALTER TABLE <table> ADD KEY (<column=>), ADD CONSTRAINT <key> FOREIGN KEY (<column=>) REFERENCES db.parent (id)
            ALTER TABLE <table> DROP FOREIGN KEY <key>
            ALTER TABLE <bare=> DROP FOREIGN KEY <bare=>_ibfk_1
            ALTER TABLE <table> DROP PRIMARY KEY, ADD PRIMARY KEY (<column>)
            INSERT INTO <table> (id) SELECT 1 FROM dual WHERE <text> = ''
            SET @s = IF((SELECT COUNT(*) FROM information_schema.columns WHERE table_schema = DATABASE() \
            AND table_name = '<bare=>' AND column_name = 'c') = 0, 'ALTER TABLE <bare=> ADD c int', \
            'ALTER TABLE <bare=> DROP c'); PREPARE s FROM @s; EXECUTE s
            """.lines().toList(),
            Map.of(
                    "bare", List.of("t1", "t2", "t3"),
                    "table", List.of("<bare>", "<bare>", "`<bare>`", "db.<bare>", "other.t1", "`T 表`"),
                    "column", List.of("id", "a", "b", "c", "`key`", "`列 1`", "comment"),
                    "key", List.of("fk1", "`fk2`"),
                    "text", List.of("''", "'说明'", "'it''s; --'", "\"a \\\"b\\\" \\\\\"", "'x\\ny\\101 /* z'"),
                    "extra", List.of("", "NOT NULL", "COMMENT <text>", "NULL DEFAULT NULL COMMENT <text>", "UNIQUE"),
                    "place", List.of("", "", "FIRST", "AFTER <column>"),
                    "action",
                            List.of(
                                    "ADD <column> <type> <extra> <place>",
                                    "ADD COLUMN IF NOT EXISTS <column> <type> <extra> <place>",
                                    "ADD (<column> <type> <extra>, <column> <type>)",
                                    "DROP <column>",
                                    "MODIFY <column> <type> <extra> <place>",
                                    "CHANGE COLUMN <column> <column> <type> <extra> <place>",
                                    "RENAME COLUMN <column> TO <column>",
                                    "ALTER COLUMN <column> DROP DEFAULT",
                                    "ADD INDEX (<column>)",
                                    "ADD PRIMARY KEY (<column>)",
                                    "DROP PRIMARY KEY",
                                    "COMMENT <text>")),
            Map.of(
                    "int", "int(11)",
                    "INTEGER", "int(11)",
                    "bigint unsigned", "bigint(20) unsigned",
                    "varchar(20)", "varchar(20)",
                    "DECIMAL(10, 2)", "decimal(10,2)",
                    "enum('a,b','c)')", "enum('a,b','c)')",
                    "datetime(3)", "datetime(3)"));

    static final Migrations POSTGRESQL = new Migrations(
            """
            CREATE TABLE <table> (id int PRIMARY KEY, a int <extra>, b <type> <extra>, key <type>)
            CREATE TABLE IF NOT EXISTS <table> (id int, a int, c int <extra>, CONSTRAINT <key> PRIMARY KEY (id, a))
            CREATE TABLE <table> (id serial PRIMARY KEY, a int REFERENCES <table>, b int, UNIQUE (b))
            CREATE TABLE <table> (c <type>, LIKE <table> <including>)
            CREATE TABLE <table> (id int PRIMARY KEY, a int, b <type>) PARTITION BY HASH (id)
            CREATE TABLE <table> PARTITION OF <table> FOR VALUES WITH (MODULUS 2, REMAINDER 0)
            CREATE TABLE <table> AS SELECT s.*, CAST(NULL AS <type>) AS <column> FROM <table> s WITH NO DATA
            DROP TABLE <table> CASCADE
            ALTER TABLE <table> RENAME TO <bare>
            ALTER TABLE <table> SET SCHEMA other
            ALTER TABLE <table> RENAME <column> TO <column>
            ALTER TABLE IF EXISTS <table> <action>
            ALTER TABLE <table> <action>
            ALTER TABLE <table> <action>, <action>
            ALTER TABLE <table> <action>, <action>, <action>
            ALTER TABLE <table> ADD <column=> <type> <extra>, DROP <column=>
            ALTER TABLE <table> ADD FOREIGN KEY (<column>) REFERENCES <table>
            ALTER TABLE <table> ADD CONSTRAINT <key> FOREIGN KEY (<column>) REFERENCES <table> (<column>)
            ALTER TABLE <table> DROP CONSTRAINT <key> CASCADE
            ALTER TABLE <bare=> DROP CONSTRAINT <bare=>_a_fkey
            ALTER TABLE <bare=> RENAME CONSTRAINT <bare=>_pkey TO <key>
            COMMENT ON TABLE <table> IS <text>
            COMMENT ON COLUMN <table>.<column> IS <text>
            INSERT INTO <table> (id) SELECT 1 WHERE <text> = ''
            DO $$ BEGIN IF NOT EXISTS (SELECT FROM information_schema.columns WHERE table_schema = 'db' \
            AND table_name = '<bare=>' AND column_name = 'c') THEN ALTER TABLE <bare=> ADD c int; \
            ELSE EXECUTE 'ALTER TABLE <bare=> ' || 'DROP c'; END IF; END $$
            """.lines().toList(),
            Map.of(
                    "bare", List.of("t1", "t2", "t3"),
                    "table", List.of("<bare>", "<bare>", "T1", "db.<bare>", "other.<bare>", "\"T 表\""),
                    "column", List.of("id", "a", "A", "b", "\"B\"", "c", "key", "\"列 1\"", "Ä" + "长".repeat(21)),
                    "key", List.of("k1", "K2", "<bare>_pkey"),
                    "text", List.of("NULL", "''", "'说明'", "'it''s; -- \\'", "E'x\\ny\\'\\101'", "$q$ ' /* $q$"),
                    "extra", List.of("", "NOT NULL", "DEFAULT NULL", "UNIQUE", "CHECK (1 < 2) NULL"),
                    "including", List.of("", "INCLUDING ALL", "INCLUDING ALL EXCLUDING INDEXES", "INCLUDING INDEXES"),
                    "action",
                            List.of(
                                    "ADD <column> <type> <extra>",
                                    "ADD COLUMN IF NOT EXISTS <column> <type> <extra>",
                                    "DROP <column> CASCADE",
                                    "DROP COLUMN IF EXISTS <column>",
                                    "ALTER <column> TYPE <type> USING NULL",
                                    "ALTER COLUMN <column> SET NOT NULL",
                                    "ADD PRIMARY KEY (<column>)",
                                    "DROP CONSTRAINT IF EXISTS <key> CASCADE")),
            Map.of(
                    "int", "integer",
                    "INT4", "integer",
                    "serial", "integer",
                    "varchar(20)", "character varying(20)",
                    "numeric(10, 2)", "numeric(10,2)",
                    "double precision", "double precision",
                    "text[]", "text[]",
                    "timestamp(3) with time zone", "timestamp(3) with time zone"));

    /** A part with an equals sign is the same throughout its statement. */
    String fill(String form, Random random) {
        Map<String, String> same = new HashMap<>();
        return PART.matcher(form).replaceAll(part -> {
            List<String> choices = part.group(1).equals("type")
                    ? types.keySet().stream().sorted().toList()
                    : parts.get(part.group(1));
            String text = fill(choices.get(random.nextInt(choices.size())), random);
            return Matcher.quoteReplacement(
                    part.group(2).isEmpty() ? text : same.computeIfAbsent(part.group(1), name -> text));
        });
    }
}
