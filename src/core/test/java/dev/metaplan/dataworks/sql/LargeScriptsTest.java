package dev.metaplan.dataworks.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.token.Dialect;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A dump of 100 MB is read in a heap of 256 MB, whatever form its data has. */
@Tag("slow")
class LargeScriptsTest {
    private static final int BYTES = 100 << 20;

    /** Reads a script in a JVM of its own. */
    public static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] arguments) {
            SqlSchema schema =
                    Replay.of(List.of(Path.of(arguments[1])), Dialect.valueOf(arguments[0]), UTF_8, Scripts.DEFAULTS);
            System.out.print(Scripts.show(schema) + " " + schema.problems());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "MYSQL      | INSERT INTO a VALUES (0)   | ,(1,'\u00ff\\';',NULL)              | ;",
                "MYSQL      | INSERT INTO a VALUES ('    | \u00ff\u00d8\\'                     | ');",
                "MYSQL      | INSERT INTO a VALUES (0x   | 00FF                                | );",
                "POSTGRESQL | COPY a FROM stdin;~        | 1 it's a row;~                      | \\.~",
                "POSTGRESQL | WITH rows AS (VALUES (0)   | ,(1,'a row')                        | ) SELECT 1;",
                "SQLSERVER  | SET NOCOUNT ON~            | INSERT [a] ([x]) VALUES (N'a row')~ | GO~"
            })
    void dataIsNotKept(String dialect, String start, String row, String end, @TempDir Path folder) throws IOException {
        Path dump = folder.resolve("dump.sql");
        try (Writer writer = Files.newBufferedWriter(dump, ISO_8859_1)) {
            writer.write("CREATE TABLE a (x int);\n" + start.replace('~', '\n'));
            String rows = row.replace('~', '\n').repeat(1000);
            for (int written = 0; written < BYTES; written += rows.length()) {
                writer.write(rows);
            }
            writer.write(end.replace('~', '\n') + "CREATE TABLE b (y int);");
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = List.of(java, "-Xmx256m", "-cp", System.getProperty("java.class.path"));

        assertThat(Server.output(Server.program(command, SmallHeap.class.getName(), dialect, dump.toString())))
                .isEqualTo("[a: x int, b: y int] []");
    }
}
