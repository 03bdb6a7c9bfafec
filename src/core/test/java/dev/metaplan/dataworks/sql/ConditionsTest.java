package dev.metaplan.dataworks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.token.Dialect;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Migrations that test the catalog before they change it, or that build their statements. */
class ConditionsTest {
    private Scripts scripts;

    @BeforeEach
    void start(@TempDir Path folder) {
        scripts = new Scripts(folder);
    }

    private static final String TABLE = "CREATE TABLE t (a int, b int);";

    @Test
    void preparedStatementsFollowTheirConditions() {
        String guarded = """
                SET @n := (SELECT COUNT(*) FROM information_schema.COLUMNS
                  WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = 't' AND COLUMN_NAME = '%s');
                SET @s := IF(@n > 0 AND 1 <> 2, 'ALTER TABLE t DROP b', CONCAT('ALTER TABLE t ', 'ADD c int COMMENT ''New'''));
                PREPARE s FROM @s; EXECUTE s; DEALLOCATE PREPARE s;
                """;
        assertThat(scripts.tables(Dialect.MYSQL, TABLE, guarded.formatted("a"))).containsExactly("t: a int");
        assertThat(scripts.tables(Dialect.MYSQL, TABLE, guarded.formatted("c")))
                .containsExactly("t: a int, b int, c int 'New'");
    }

    @Test
    void aProcedureRunsWhenItIsCalled() {
        assertThat(scripts.tables(Dialect.MYSQL, TABLE, """
                DELIMITER $$
                CREATE PROCEDURE widen(IN col varchar(9)) main: BEGIN
                  IF EXISTS (SELECT 1 FROM information_schema.columns WHERE table_name = 't' AND column_name = col) THEN
                    ALTER TABLE t COMMENT 'Had it';
                  ELSE
                    SET @s = CONCAT('ALTER TABLE t ADD ', col, ' date'); PREPARE s FROM @s; EXECUTE s;
                  END IF;
                END$$
                DELIMITER ;
                CALL widen('c'); CALL widen('a');
                """)).containsExactly("t 'Had it': a int, b int, c date");
    }

    @Test
    void postgresqlBlocksRun() {
        assertThat(scripts.tables(Dialect.POSTGRESQL, TABLE, """
                DO $$ DECLARE name text := 'c'; BEGIN
                  IF to_regclass('t') IS NULL THEN DROP TABLE t;
                  ELSIF NOT EXISTS (SELECT FROM information_schema.columns c WHERE c.table_name = 't' AND c.column_name = 'c') THEN
                    EXECUTE format('ALTER TABLE t ADD %I text', name);
                  END IF;
                  BEGIN ALTER TABLE t ADD a text; EXCEPTION WHEN duplicate_column THEN DROP TABLE t; END;
                  ALTER TABLE t DROP b;
                END $$;
                """)).containsExactly("t: a int, c text");
    }

    @Test
    void sqlServerBranchesNeedNoEnd() {
        assertThat(scripts.tables(Dialect.SQLSERVER, TABLE, """
                IF OBJECT_ID(N'dbo.t', N'U') IS NULL DROP TABLE t ELSE IF COL_LENGTH('t', 'b') IS NOT NULL
                BEGIN
                  PRINT 'Dropping' ALTER TABLE t DROP COLUMN b
                END
                ELSE ALTER TABLE t ADD never int
                IF EXISTS (SELECT * FROM sys.columns WHERE object_id = OBJECT_ID('t') AND name = 'z') ALTER TABLE t DROP COLUMN a
                BEGIN TRY EXEC('ALTER TABLE t ' + 'ADD c int') END TRY BEGIN CATCH DROP TABLE t END CATCH
                ALTER TABLE t ADD d int
                """)).containsExactly("t: a int, c int, d int");
    }

    @Test
    void oracleBlocksRun() {
        assertThat(scripts.tables(Dialect.ORACLE, TABLE, """
                DECLARE
                  n NUMBER;
                BEGIN
                  SELECT COUNT(*) INTO n FROM user_tables WHERE table_name = 'T';
                  IF n = 1 THEN EXECUTE IMMEDIATE 'DROP TABLE t'; END IF;
                EXCEPTION WHEN OTHERS THEN NULL;
                END;
                /
                CREATE TABLE t (c DATE);
                """)).containsExactly("T: C DATE");
    }

    @Test
    void whatAnUnknownConditionGuardsIsNotRunAndLeavesDoubt() {
        String guard = "IF EXISTS (SELECT * FROM history) ";
        SqlSchema added = scripts.read(Dialect.SQLSERVER, TABLE, guard + "ALTER TABLE t ADD c int");
        assertThat(Scripts.show(added)).containsExactly("t?: a int, b int");
        assertThat(added.notes()).singleElement().asString().startsWith("V2.sql:1 Cannot tell");
        assertThat(scripts.tables(Dialect.SQLSERVER, TABLE, guard + "ALTER TABLE t DROP COLUMN b"))
                .containsExactly("t?: a int, b int");
        assertThat(Scripts.leftOut(scripts.read(Dialect.SQLSERVER, guard + "CREATE TABLE u (a int)")))
                .containsExactly("u");
        SqlSchema renamed = scripts.read(Dialect.SQLSERVER, TABLE, guard + "EXEC sp_rename 't', 'u'");
        assertThat(Scripts.show(renamed)).containsExactly("t?: a int, b int");
        assertThat(Scripts.leftOut(renamed)).containsExactly("u");
        assertThat(scripts.tables(Dialect.SQLSERVER, TABLE, guard + "ALTER TABLE t ADD CONSTRAINT q UNIQUE (a)"))
                .containsExactly("t: a int, b int");
        assertThat(Scripts.leftOut(scripts.read(Dialect.SQLSERVER, TABLE, guard + "DROP TABLE t")))
                .containsExactly("t");
        assertThat(scripts.tables(Dialect.SQLSERVER, TABLE, guard + "DROP TABLE t CREATE TABLE t (c int)"))
                .containsExactly("t: c int");
    }

    @Test
    void aChangeToATableThatOnlyTheServerKnowsPutsAllInDoubt() {
        SqlSchema schema = scripts.read(Dialect.POSTGRESQL, TABLE, """
                DO $$ DECLARE r text := 't'; BEGIN FOR r IN SELECT tablename FROM pg_tables LOOP
                  EXECUTE 'ALTER TABLE ' || r || ' ADD c int';
                END LOOP; END $$""");
        assertThat(Scripts.show(schema)).containsExactly("t?: a int, b int");
        assertThat(schema.problems())
                .map(SqlSchema::logLine)
                .singleElement()
                .asString()
                .contains("V2.sql:1", "holds a variable");
    }

    @Test
    void endlessCallsAndDeepNestingGetAnAnswer() {
        assertThat(scripts.read(
                                Dialect.MYSQL,
                                "CREATE PROCEDURE p() BEGIN CALL p(); CALL p(); CALL p(); CALL p(); END; CALL p()")
                        .problems())
                .map(SqlSchema::logLine)
                .singleElement()
                .asString()
                .contains("too many calls");
        String deep = "(".repeat(20_000) + "1" + ")".repeat(20_000);
        assertThat(scripts.tables(Dialect.MYSQL, "SET @a = " + deep + "; CREATE TABLE t (a int DEFAULT " + deep + ")"))
                .containsExactly("t: a int");
    }
}
