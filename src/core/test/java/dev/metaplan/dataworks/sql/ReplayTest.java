package dev.metaplan.dataworks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.sql.token.Dialect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a history of scripts leaves, and what an update of the files may rely on. */
class ReplayTest {
    private Scripts scripts;

    @BeforeEach
    void start(@TempDir Path folder) {
        scripts = new Scripts(folder);
    }

    @Test
    void runsScriptsInFlywaysOrder() {
        List<Path> files = Stream.of("R__a", "V10__x", "U2__x", "V2__x", "V1_1__x", "b", "a", "a.down")
                .map(name -> scripts.write(
                        name + ".sql", ("CREATE TABLE " + name + " (id int)").getBytes(StandardCharsets.UTF_8)))
                .toList();
        assertThat(Replay.of(files, Dialect.MYSQL, StandardCharsets.UTF_8, Scripts.DEFAULTS)
                        .tables())
                .extracting(table -> table.name().name())
                .containsExactly("a", "b", "V1_1__x", "V2__x", "V10__x", "R__a");
    }

    @Test
    void remembersFormerNames() {
        SqlSchema schema = scripts.read(
                Dialect.MYSQL,
                "\nCREATE TABLE one (a int, x int, y int, gone int, back int);",
                "RENAME TABLE one TO two; ALTER TABLE two CHANGE a b int, CHANGE x y int, CHANGE y x int, CHANGE gone g int;",
                "ALTER TABLE two RENAME COLUMN b TO c, DROP g, ADD g int, RENAME TO attic.three;",
                "USE attic; ALTER TABLE three CHANGE back away int; ALTER TABLE three CHANGE away back int;",
                "CREATE TABLE one LIKE attic.three");
        SqlTable table = schema.tables().get(0);
        assertThat(Scripts.show(schema).get(0)).isEqualTo("attic.three: c int, y int, x int, back int, g int");
        assertThat(SqlSchema.fileAndLine(table.at())).endsWith("V1.sql:2");
        assertThat(table.renames().formerNames()).extracting(Scripts::show).containsExactly("one", "two");
        assertThat(table.renames().formerColumnNames())
                .isEqualTo(
                        Map.of("c", List.of("a", "b"), "y", List.of("x"), "x", List.of("y"), "back", List.of("away")));
        assertThat(schema.tables().get(1).renames().formerNames()).isEmpty();
        assertThat(schema.tables().get(1).renames().formerColumnNames()).isEmpty();
    }

    @Test
    void listsTheDatabasesThatItHasHadTablesIn() {
        SqlSchema schema = scripts.read(Dialect.MYSQL, """
                CREATE TABLE a.t (id int); DROP TABLE a.t;
                CREATE TABLE b.t (id int); DROP DATABASE b;
                DROP TABLE IF EXISTS c.t; ALTER TABLE d.t ADD x int; CREATE VIEW e.v AS SELECT 1; USE f;
                CREATE TEMPORARY TABLE g.t (id int);
                """);
        assertThat(schema.tables()).isEmpty();
        assertThat(schema.databases().keySet()).extracting(DatabaseName::name).containsExactly("a", "b");
    }

    @Test
    void namesTheTablesThatItCannotGive() {
        SqlSchema schema = scripts.read(Dialect.MYSQL, """
                CREATE TABLE broken (a int b int);
                CREATE TABLE queried AS SELECT 1;
                CREATE TABLE copied LIKE queried;
                CREATE VIEW viewed AS SELECT 1;
                ALTER TABLE older ADD x int;
                RENAME TABLE was TO is_now;
                CREATE TABLE scratch (a int) SELECT 1; DROP TABLE scratch;
                CREAT TABLE misspelt (a int);
                """);
        assertThat(schema.tables()).isEmpty();
        assertThat(Scripts.leftOut(schema))
                .containsExactly("broken", "queried", "copied", "viewed", "older", "is_now", "was", "misspelt");
        assertThat(schema.problems())
                .map(SqlSchema::logLine)
                .extracting(text -> text.split(" ", 2)[0])
                .containsExactly("V1.sql:1", "V1.sql:8");
        assertThat(schema.notes())
                .extracting(text -> text.split(" ", 2)[0])
                .containsExactly("V1.sql:2", "V1.sql:3", "V1.sql:4", "V1.sql:5", "V1.sql:6");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE t ADD b int c int",
                "ALTER TABLE t DROP nothing",
                "ALTR TABLE t ADD b int",
                "CREATE TABLE t (b int)",
                "COMMENT ON COLUMN t.a IS unquoted",
                "BEGIN; ALTER TABLE t ALTER a TYPE int; ROLLBACK"
            })
    void aStatementThatFailsPutsOnlyItsTableInDoubt(String statement) {
        SqlSchema schema =
                scripts.read(Dialect.POSTGRESQL, "CREATE TABLE t (a int); CREATE TABLE u (a int)", statement);
        assertThat(Scripts.show(schema)).containsExactly("t?: a int", "u: a int");
        assertThat(schema.problems())
                .map(SqlSchema::logLine)
                .singleElement()
                .asString()
                .startsWith("V2.sql:1 ");
    }

    @Test
    void doubtFollowsRenamesAndCopiesAndEndsWithTheTable() {
        assertThat(Scripts.show(scripts.read(Dialect.MYSQL, """
                CREATE TABLE t (a int); ALTER TABLE t WHAT; CREATE TABLE copy LIKE t; RENAME TABLE t TO u;
                CREATE TABLE v (a int); ALTER TABLE v WHAT; DROP TABLE v; CREATE TABLE v (b int);
                """)))
                .containsExactly("u?: a int", "copy?: a int", "v: b int");
    }

    @Test
    void aScriptThatBreaksOffPutsEveryEarlierTableInDoubt() {
        assertThat(Scripts.show(scripts.read(
                        Dialect.MYSQL, "CREATE TABLE t (a int)", "SELECT 'open", "CREATE TABLE u (a int)")))
                .containsExactly("t?: a int", "u: a int");
    }

    @Test
    void aChangeThatComesBeforeItsTableIsNotLostInSilence() {
        SqlSchema schema = scripts.read(Dialect.MYSQL, "ALTER TABLE t ADD b int", "CREATE TABLE t (a int)");
        assertThat(Scripts.show(schema)).containsExactly("t?: a int");
        assertThat(schema.notes()).singleElement().asString().startsWith("V1.sql:1 Left out the changes to 't'");
    }

    @Test
    void aDropTakesOnlyWhatItNames() {
        assertThat(scripts.tables(Dialect.MYSQL, """
                CREATE TABLE t (a int); CREATE TEMPORARY TABLE t (b int); ALTER TABLE t ADD c int; DROP TABLE t;
                DROP TEMPORARY TABLE IF EXISTS t; DROP TABLE IF EXISTS T; DROP VIEW IF EXISTS t; DROP DATABASE ${other};
                """)).containsExactly("t: a int");
    }

    @Test
    void postgresqlDropsOnlyWhatItNames() {
        assertThat(scripts.tables(Dialect.POSTGRESQL, """
                CREATE TABLE db.t (a int); DROP TABLE IF EXISTS public.t;
                CREATE TABLE u (a int); DROP TABLE public.u;
                ALTER PUBLICATION feed
                  DROP TABLE t;
                """)).containsExactly("t: a int");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-- +goose Down", "-- +migrate Down", "-- migrate:down", "--//@UNDO"})
    void theUndoingInAMigrationIsNotRun(String mark) {
        assertThat(scripts.tables(Dialect.MYSQL, "CREATE TABLE t (a int);\n" + mark + "\nDROP TABLE t;"))
                .containsExactly("t: a int");
    }

    @Test
    void aSecondDefinitionThatDoesNotRunIsMentioned() {
        SqlSchema schema = scripts.read(
                Dialect.MYSQL,
                "CREATE TABLE t (a int)",
                "CREATE TABLE IF NOT EXISTS t (a int)",
                "CREATE TABLE IF NOT EXISTS t (b int)");
        assertThat(Scripts.show(schema)).containsExactly("t: a int");
        assertThat(schema.notes()).singleElement().asString().startsWith("V3.sql:1 Skipped another definition");
    }

    @Test
    void keysAreDroppedByTheNamesThatTheServerGaveThem() {
        String tables = "CREATE TABLE p (id int PRIMARY KEY); CREATE TABLE c (a int, b int, PRIMARY KEY (a, b),"
                + " FOREIGN KEY (a) REFERENCES p (id), FOREIGN KEY (b) REFERENCES p (id));";
        assertThat(scripts.tables(
                        Dialect.MYSQL,
                        tables,
                        "RENAME TABLE c TO d; ALTER TABLE d DROP FOREIGN KEY d_ibfk_2, DROP PRIMARY KEY"))
                .contains("d: a int FK, b int");
        assertThat(scripts.tables(
                        Dialect.POSTGRESQL,
                        tables,
                        "ALTER INDEX c_pkey RENAME TO k; ALTER TABLE c DROP CONSTRAINT c_a_fkey, DROP CONSTRAINT k"))
                .contains("c: a int, b int FK");
        assertThat(scripts.tables(Dialect.POSTGRESQL, tables, "DROP TABLE p CASCADE; ALTER TABLE c DROP b"))
                .containsExactly("c: a int");
        assertThat(scripts.tables(
                        Dialect.POSTGRESQL, tables, "CREATE TABLE p1 PARTITION OF p DEFAULT; DROP TABLE p1 CASCADE"))
                .contains("c: a int PK, b int PK");
        assertThat(scripts.tables(Dialect.SQLSERVER, tables, "ALTER TABLE c DROP CONSTRAINT FK__c__a__1A2B"))
                .contains("c?: a int PK FK, b int PK FK");
    }

    @Test
    void aVariableInADatabasesNameMeansTheDefault() {
        SqlSchema schema = scripts.read(
                Dialect.HIVE, "USE ${hivevar:zone}; CREATE TABLE a (x int); CREATE TABLE ods_${env}.b (x int)");
        assertThat(Scripts.show(schema)).containsExactly("a: x int", "b: x int");
        assertThat(schema.notes()).hasSize(2).allMatch(note -> note.contains("is a variable"));
    }
}
