package dev.metaplan.dataworks.exchange.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.metaplan.dataworks.sql.Losses;
import dev.metaplan.dataworks.sql.Replay;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.finding.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A source that is cut at any byte removes no table and no column. A script with no closing mark that is cut between two
 * statements is a whole script of its own, so for those only the cuts inside a statement count.
 */
class CutSourcesTest {
    private static final DatabaseName SHOP = new DatabaseName("main", "shop");
    private static final int CUTS = 150;

    @TempDir
    Path folder;

    /** What a tool writes around the statements. */
    enum Form {
        MYSQLDUMP(Dialect.MYSQL, "-- MySQL dump 10.13\n", "-- Dump completed on 2031-01-01\n"),
        WITHOUT_COMMENTS(
                Dialect.MYSQL,
                "/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;\n",
                "/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;\n"),
        NAVICAT(
                Dialect.MYSQL,
                "/*\n Navicat Premium Data Transfer\n\n Source Server Type    : MySQL\n*/\n",
                "SET FOREIGN_KEY_CHECKS = 1;\n"),
        PG_DUMP(
                Dialect.POSTGRESQL,
                "--\n-- PostgreSQL database dump\n--\n",
                "--\n-- PostgreSQL database dump complete\n--\n"),
        TRANSACTION(Dialect.POSTGRESQL, "BEGIN;\n", "COMMIT;\n"),
        DBMATE(Dialect.POSTGRESQL, "-- migrate:up\n", "-- migrate:down\nDROP TABLE t;\n"),
        PLAIN_MYSQL(Dialect.MYSQL, "", ""),
        PLAIN_POSTGRESQL(Dialect.POSTGRESQL, "", "");

        final Dialect dialect;
        final String opening;
        final String closing;

        Form(Dialect dialect, String opening, String closing) {
            this.dialect = dialect;
            this.opening = opening;
            this.closing = closing;
        }
    }

    /** Names start with each other, so that a cut one names something else. Some are dropped and made again. */
    private static List<String> statements(Form form, Random random) {
        List<String> statements = new ArrayList<>();
        for (String table : List.of("t", "t_1", "t_12")) {
            statements.add("CREATE TABLE " + table + " (a int,\n  a_1 text, a_12 int);");
            List<String> more = new ArrayList<>(List.of(
                    "INSERT INTO %s VALUES (1, '值;'),\n(2, 'x');",
                    "ALTER TABLE %s ADD b int,\n ADD c int;",
                    "ALTER TABLE %s DROP a_12;",
                    "ALTER TABLE %s RENAME COLUMN a_1 TO a_2;",
                    "CREATE TABLE %1$s_x (a int); DROP TABLE %1$s_x;",
                    "DROP TABLE IF EXISTS %1$s_y; CREATE TABLE %1$s_y AS SELECT a FROM %1$s;",
                    form.dialect == Dialect.MYSQL
                            ? "/*!40000 ALTER TABLE %s DISABLE KEYS */;"
                            : "DO $$ BEGIN ALTER TABLE %s ADD d int; END $$;",
                    form.dialect == Dialect.MYSQL ? "/* Rows */ DELETE FROM %s;" : "COPY %s FROM stdin;\n1\n\\."));
            Collections.shuffle(more, random);
            more.stream().limit(3).forEach(text -> statements.add(text.formatted(table)));
        }
        return statements;
    }

    /** Whether what is left could be a whole script. */
    private static boolean isBoundary(Form form, String left) {
        String end = left.stripTrailing();
        return form.closing.isEmpty()
                && (end.matches("(?s).*(;|\\\\\\.|\\*/)")
                        && !end.endsWith("'值;")
                        && !end.endsWith("stdin;")
                        && !end.endsWith("d int;"));
    }

    @ParameterizedTest
    @EnumSource(Form.class)
    void theScriptsProveNoLoss(Form form) throws IOException {
        for (int seed = 0; seed < 2; seed++) {
            byte[] whole = source(form, seed);
            SqlSchema truth = read(form, whole);
            assertThat(truth.problems()).isEmpty();
            assertThat(truth.doubtAbout(new TableName(SHOP, "gone"))).isEmpty();
            for (int length = 0; length < whole.length; length++) {
                String left = new String(whole, 0, length, UTF_8);
                SqlSchema cut = read(form, Arrays.copyOf(whole, length));
                assertThat(isBoundary(form, left) ? List.of() : Losses.of(truth, cut))
                        .as(left)
                        .isEmpty();
            }
        }
    }

    /** A sample of the same through the goal, with the files that the whole source gives. */
    @Tag("slow")
    @ParameterizedTest
    @EnumSource(Form.class)
    void anUpdateRemovesNothing(Form form) throws IOException {
        byte[] whole = source(form, 2);
        var updating = new Updating(folder, form.dialect == Dialect.MYSQL ? "mysql" : "postgresql");
        updating.script("all.sql", new String(whole, UTF_8)).update();
        List<String> columns = updating.columns();
        Path base = updating.project().file("base.yaml");
        Map<Path, byte[]> files = new HashMap<>();
        for (Path file : filesBeside(base)) {
            files.put(file, Files.readAllBytes(file));
        }
        for (int length : new Random(whole.length).ints(CUTS, 0, whole.length).toArray()) {
            String left = new String(whole, 0, length, UTF_8);
            if (!isBoundary(form, left)) {
                Files.write(folder.resolve("in/all.sql"), Arrays.copyOf(whole, length));
                assertThat(catchThrowable(updating::prune))
                        .satisfiesAnyOf(
                                thrown -> assertThat(thrown).isNull(),
                                thrown -> assertThat(thrown).isInstanceOf(Failure.class));
                assertThat(updating.columns()).as(left).containsAll(columns);
                for (Path file : filesBeside(base)) {
                    if (files.containsKey(file)) {
                        Files.write(file, files.get(file));
                    } else {
                        Files.delete(file);
                    }
                }
            }
        }
    }

    private static List<Path> filesBeside(Path file) throws IOException {
        try (Stream<Path> all = Files.walk(file.getParent())) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static byte[] source(Form form, int seed) {
        return (form.opening
                        + String.join(
                                "\n",
                                statements(
                                        form,
                                        new Random(seed * 100L + form.name().length()))) + "\n" + form.closing)
                .getBytes(UTF_8);
    }

    private SqlSchema read(Form form, byte[] bytes) throws IOException {
        return Replay.of(List.of(Files.write(folder.resolve("all.sql"), bytes)), form.dialect, UTF_8, SHOP);
    }
}
