package dev.metaplan.dataworks.analysis.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.Playground;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One line of a forEach changes all its tables, and the diff has both versions of each in memory. */
@Tag("slow")
class ManyShardsTest {
    /** Runs diff in a JVM of its own. */
    public static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] folder) {
            System.out.println(new Playground(Path.of(folder[0])).diff("", "").totals());
        }
    }

    @Test
    void oneEditedLineOf50000TablesIsComparedIn512Megabytes(@TempDir Path folder) throws IOException {
        new Playground(folder)
                .write(
                        "a.yaml",
                        """
                        - {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
                        - {kind: Database, type: lake, instance: main, forEach: {db: 00..49}, name: "d${each.db}"}
                        - kind: Table
                          forEach: {db: 00..49, n: 000..999}
                          database: d${each.db}
                          name: t${each.n}
                          comment: Shard ${each.n}
                          columns:
                        """
                                + IntStream.range(0, 20)
                                        .mapToObj("    - {name: c%d, type: BIGINT, comment: Column %<d}\n"::formatted)
                                        .collect(joining()))
                .commit()
                .edit("a.yaml", "Column 7", "Edited");

        Process diff = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeap.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(diff.getInputStream().readAllBytes(), UTF_8)).contains("50000 to update");
    }
}
