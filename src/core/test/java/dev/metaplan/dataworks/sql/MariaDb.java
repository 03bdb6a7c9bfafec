package dev.metaplan.dataworks.sql;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.token.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

final class MariaDb implements Server {
    private static final Pattern ERROR = Pattern.compile("(?m)^ERROR \\d+ \\(\\w+\\) at line (\\d+)");

    private final String port = "--port=" + Server.freePort();
    private final Process process;

    MariaDb(Path folder) throws IOException {
        String data = "--datadir=" + folder.resolve("data");
        String user = "--user=" + System.getProperty("user.name");
        Server.output(Server.program(List.of(
                "mariadb-install-db", "--no-defaults", data, user, "--auth-root-authentication-method=normal")));
        process = Server.program(
                        List.of("mariadbd", "--no-defaults", data, user, port, "--bind-address=127.0.0.1"),
                        "--socket=" + folder.resolve("socket"),
                        "--character-set-server=utf8mb4",
                        "--innodb-file-per-table=0",
                        "--innodb-flush-log-at-trx-commit=0",
                        "--debug-no-sync")
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private ProcessBuilder client(String program, String... arguments) {
        return Server.program(
                List.of(
                        program,
                        "--no-defaults",
                        "--host=127.0.0.1",
                        port,
                        "--user=root",
                        "--default-character-set=utf8mb4"),
                arguments);
    }

    private List<String> query(String sql) {
        return Server.output(client("mariadb", "--batch", "--skip-column-names", "--execute=" + sql))
                .lines()
                .toList();
    }

    @Override
    public Dialect dialect() {
        return Dialect.MYSQL;
    }

    @Override
    public void reset() {
        Server.output(client("mariadb-admin", "--wait=12", "ping"));
        query("SET foreign_key_checks = 0; CREATE OR REPLACE DATABASE db; CREATE OR REPLACE DATABASE other");
    }

    @Override
    public Set<Integer> run(Path script) {
        String output = Server.output(client("mariadb", "--force", "db").redirectInput(script.toFile()));
        return ERROR.matcher(output)
                .results()
                .map(error -> Integer.valueOf(error.group(1)))
                .collect(toSet());
    }

    @Override
    public List<String> catalog() {
        String rows = """
                SELECT table_schema, table_name, lower(hex(table_comment)), column_name, column_type,
                  coalesce(is_primary, 0), coalesce(is_foreign, 0), lower(hex(column_comment))
                FROM (SELECT DISTINCT table_name, table_comment FROM information_schema.tables WHERE table_schema = '#') t
                JOIN information_schema.columns c USING (table_name)
                LEFT JOIN (SELECT table_name, column_name, max(constraint_name = 'PRIMARY') is_primary,
                    max(referenced_table_name IS NOT NULL) is_foreign
                  FROM information_schema.key_column_usage WHERE table_schema = '#' GROUP BY 1, 2) k
                  USING (table_name, column_name)
                WHERE c.table_schema = '#' ORDER BY ordinal_position;""";
        return query(rows.replace("#", "db") + rows.replace("#", "other"));
    }

    @Override
    public List<String> identities() {
        return List.of();
    }

    @Override
    public void dump(Path file) {
        Server.output(
                client("mariadb-dump", "--force", "--routines", "--result-file=" + file, "--databases", "db", "other"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
