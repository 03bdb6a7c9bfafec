package dev.metaplan.dataworks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.token.Dialect;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts as editors, web pages and dump tools save them. */
class EncodingTest {
    private Scripts scripts;

    @BeforeEach
    void start(@TempDir Path folder) {
        scripts = new Scripts(folder);
    }

    private static final String TABLE = "CREATE TABLE t (\n  a int COMMENT '甲\n乙', -- why\n  b int\n);\n";
    private static final String CLEAN = "t: a int '甲\n乙', b int";

    private SqlSchema read(byte[] bytes, Charset charset) {
        return Replay.of(List.of(scripts.write("a.sql", bytes)), Dialect.MYSQL, charset, Scripts.DEFAULTS);
    }

    @Test
    void marksLineEndsAndOddSpacesChangeNothing() {
        for (String text : List.of(
                "\uFEFF" + TABLE,
                TABLE.replace("\n", "\r\n"),
                TABLE.replace('\n', '\r'),
                TABLE.replace(' ', '\u00A0'),
                TABLE.replace(' ', '\u3000'))) {
            assertThat(scripts.tables(Dialect.MYSQL, text)).containsExactly(CLEAN);
            assertThat(scripts.read(Dialect.MYSQL, text + "WHAT").problems())
                    .map(SqlSchema::logLine)
                    .singleElement()
                    .asString()
                    .startsWith("V1.sql:6 ");
        }
    }

    @Test
    void aTokenMayLieAcrossAnyTwoReads() {
        for (int padding = 4050; padding < 4100; padding++) {
            assertThat(scripts.tables(Dialect.MYSQL, " ".repeat(padding) + TABLE.replace("\n", "\r\n")))
                    .containsExactly(CLEAN);
        }
    }

    @Test
    void dataAndRemarksMayHoldAnyBytes() {
        String bytes = "-- \u00ff\nINSERT INTO t VALUES ('\u00e4', '\u00f0\u009f\\'\u00c3');\nCREATE TABLE t (a int);";
        SqlSchema schema = read(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        assertThat(schema.problems()).isEmpty();
        assertThat(Scripts.show(schema)).containsExactly("t: a int");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16", "UTF-16LE", "UTF-16BE"})
    void aDefinitionInAnotherEncodingNamesTheProperty(String name) {
        Charset charset = Charset.forName(name);
        byte[] bytes = (TABLE + TABLE.replace(" t ", " u ")).getBytes(charset);
        SqlSchema wrong = read(bytes, StandardCharsets.UTF_8);
        assertThat(wrong.tables()).isEmpty();
        assertThat(wrong.problems())
                .map(SqlSchema::logLine)
                .singleElement()
                .asString()
                .contains("a.sql:1 ", "dataworks.encoding");
        assertThat(Scripts.show(read(bytes, charset))).hasSize(2).contains(CLEAN);
    }

    @Test
    void aNameMayHaveCombiningMarks() {
        assertThat(scripts.tables(Dialect.MYSQL, "CREATE TABLE t (cafe\u0301 int)"))
                .containsExactly("t: cafe\u0301 int");
    }

    @Test
    void aMissingScriptIsAProblem() {
        Path missing = scripts.folder().resolve("gone.sql");
        assertThat(Replay.of(List.of(missing), Dialect.MYSQL, StandardCharsets.UTF_8, Scripts.DEFAULTS)
                        .problems())
                .map(SqlSchema::logLine)
                .singleElement()
                .asString()
                .contains("gone.sql", "Cannot read the script");
    }
}
