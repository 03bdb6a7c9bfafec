package dev.metaplan.dataworks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.exchange.importing.ScriptSpec;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.Evidence;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.document.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random migrations leave the same tables in the reader as on a server, and so does the server's dump. */
@Tag("slow")
class RealServersTest {
    private static final int SEEDS = Integer.getInteger("sql.seeds", 40);
    private static final int SCRIPTS = 12;
    private static final int STATEMENTS = 30;
    private static final int CUTS = 50;

    @TempDir
    Path folder;

    private final Set<String> acceptedForms = new HashSet<>();

    @Test
    void mariaDb(@TempDir Path home) throws IOException {
        try (Server server = new MariaDb(home)) {
            check(server, Migrations.MYSQL);
        }
    }

    @Test
    void postgres(@TempDir Path home) throws IOException {
        try (Server server = new Postgres(home)) {
            check(server, Migrations.POSTGRESQL);
        }
    }

    private void check(Server server, Migrations migrations) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            server.reset();
            var random = new Random(seed);
            List<Path> scripts = new ArrayList<>();
            var history = new StringBuilder("seed " + seed + "\n");
            List<String> identities = List.of();
            for (int version = 1; version <= SCRIPTS; version++) {
                Path script = migrate(server, migrations, random, folder.resolve("V" + version + "__step.sql"));
                history.append(Files.readString(script));
                scripts.add(0, script);
                SqlSchema schema = Replay.of(scripts, server.dialect(), UTF_8, Scripts.DEFAULTS);
                assertSame(schema, server, migrations, history.toString());
                List<String> earlier = identities;
                identities = server.identities();
                assertRenamesAreKnown(schema, earlier, identities, history.toString());
            }
            Path dump = folder.resolve("dump.sql");
            server.dump(dump);
            assertSame(
                    Replay.of(List.of(dump), server.dialect(), UTF_8, Scripts.DEFAULTS),
                    server,
                    migrations,
                    Files.readString(dump));
            assertCutsLoseNothing(dump, server.dialect(), random);
        }
        assertThat(acceptedForms).containsAll(migrations.forms());
    }

    private static void assertCutsLoseNothing(Path dump, Dialect dialect, Random random) throws IOException {
        byte[] bytes = Files.readAllBytes(dump);
        SqlSchema whole = Replay.of(List.of(dump), dialect, UTF_8, Scripts.DEFAULTS);
        assertThat(whole.databases().values())
                .allMatch(database -> database.evidence().equals(Evidence.WHOLE));
        for (int length : random.ints(CUTS, 0, bytes.length).toArray()) {
            Files.write(dump, Arrays.copyOf(bytes, length));
            assertThat(Losses.of(whole, Replay.of(List.of(dump), dialect, UTF_8, Scripts.DEFAULTS)))
                    .as(new String(bytes, 0, length, UTF_8))
                    .isEmpty();
        }
    }

    /** Leaves a script of the statements that the server took. */
    private Path migrate(Server server, Migrations migrations, Random random, Path script) throws IOException {
        List<String> forms = random.ints(STATEMENTS, 0, migrations.forms().size())
                .mapToObj(migrations.forms()::get)
                .toList();
        List<String> statements = forms.stream()
                .map(form -> migrations.fill(form, random) + ";")
                .map(statement -> Migrations.QUIRK.matcher(statement).matches() ? "DO 0;" : statement)
                .toList();
        Set<Integer> refused = server.run(Files.write(script, statements));
        List<String> accepted = new ArrayList<>();
        for (int i = 0; i < STATEMENTS; i++) {
            if (!refused.contains(i + 1)) {
                accepted.add(statements.get(i));
                acceptedForms.add(forms.get(i));
            }
        }
        return Files.write(script, accepted);
    }

    private static void assertSame(SqlSchema schema, Server server, Migrations migrations, String text) {
        assertThat(schema.problems()).as(text).isEmpty();
        assertThat(schema.tables()).as("%s%s", text, schema.notes()).noneMatch(SqlTable::doubtful);
        Stream<String> rows = schema.tables().stream()
                .flatMap(table -> ScriptSpec.of(table, name -> name).get("columns").items().stream()
                        .map(column -> row(table, column, migrations)));
        assertThat(byTable(rows)).as(text).containsExactlyElementsOf(byTable(server.catalog().stream()));
    }

    private static List<String> byTable(Stream<String> rows) {
        return rows.sorted(Comparator.comparing(row -> row.replaceFirst("(\t.*?)\t.*", "$1")))
                .toList();
    }

    private static String row(SqlTable table, Node column, Migrations migrations) {
        return String.join(
                "\t",
                table.name().database().name(),
                table.name().name(),
                HexFormat.of()
                        .formatHex(ScriptSpec.of(table, name -> name)
                                .text("comment")
                                .getBytes(UTF_8)),
                column.text("name"),
                migrations.types().getOrDefault(column.text("type"), column.text("type")),
                column.get("primaryKey").isTrue() ? "1" : "0",
                column.get("foreignKey").isTrue() ? "1" : "0",
                HexFormat.of().formatHex(column.text("comment").getBytes(UTF_8)));
    }

    private static void assertRenamesAreKnown(SqlSchema schema, List<String> earlier, List<String> now, String text) {
        Map<String, String[]> before =
                earlier.stream().map(row -> row.split("\t")).collect(toMap(row -> row[0], row -> row));
        Map<TableName, SqlTable> tables = schema.tables().stream().collect(toMap(SqlTable::name, table -> table));
        now.stream()
                .map(row -> row.split("\t"))
                .filter(row -> before.containsKey(row[0]))
                .forEach(row -> {
                    String[] old = before.get(row[0]);
                    SqlTable table = tables.get(name(row));
                    assertThat(Stream.concat(table.renames().formerNames().stream(), Stream.of(name(row))))
                            .as(text)
                            .contains(name(old));
                    assertThat(Stream.concat(
                                    table.renames().formerColumnNames().getOrDefault(row[3], List.of()).stream(),
                                    Stream.of(row[3])))
                            .as(text)
                            .contains(old[3]);
                });
    }

    private static TableName name(String[] row) {
        return new TableName(new DatabaseName(Scripts.DEFAULTS.instance(), row[1]), row[2]);
    }
}
