package dev.metaplan.dataworks.sql;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.token.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

final class Postgres implements Server {
    private static final Pattern ERROR = Pattern.compile("(?m)^psql:.*?:(\\d+): ERROR");
    private static final String COLUMNS = """
             FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid
            WHERE n.nspname IN ('db', 'other') AND c.relkind IN ('r', 'p') AND NOT c.relispartition
              AND a.attnum > 0 AND NOT a.attisdropped
            ORDER BY a.attnum""";

    private final int port = Server.freePort();
    private final Path folder;

    Postgres(Path folder) throws IOException {
        this.folder = Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        asOwner(
                "initdb",
                "--pgdata=data",
                "--username=test",
                "--auth=trust",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync");
        asOwner(
                "pg_ctl",
                "start",
                "--pgdata=data",
                "--log=log",
                "--options=-F -h 127.0.0.1 -k '' -c search_path=db -p " + port);
    }

    /** PostgreSQL refuses to run as root. */
    private void asOwner(String... command) {
        boolean root = System.getProperty("user.name").equals("root");
        Server.output(Server.program(root ? List.of("runuser", "-u", "nobody", "--") : List.of(), command)
                .directory(folder.toFile()));
    }

    private String client(String program, String... arguments) {
        String connection = "host=127.0.0.1 user=test dbname=postgres client_encoding=UTF8 port=" + port;
        return Server.output(Server.program(List.of(program, "--dbname=" + connection), arguments));
    }

    private List<String> query(String sql) {
        return client("psql", "-XAtF\t", "--command=" + sql).lines().toList();
    }

    @Override
    public Dialect dialect() {
        return Dialect.POSTGRESQL;
    }

    @Override
    public void reset() {
        query("DROP SCHEMA IF EXISTS db, other CASCADE; CREATE SCHEMA db; CREATE SCHEMA other");
    }

    @Override
    public Set<Integer> run(Path script) {
        return ERROR.matcher(client("psql", "-Xq", "--file=" + script))
                .results()
                .map(error -> Integer.valueOf(error.group(1)))
                .collect(toSet());
    }

    @Override
    public List<String> catalog() {
        String hex = "encode(convert_to(coalesce(%s, ''), 'UTF8'), 'hex')";
        String key =
                "(EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = '%s' AND a.attnum = ANY (conkey)))::int";
        return query("SELECT n.nspname, c.relname, %s, a.attname, format_type(a.atttypid, a.atttypmod), %s, %s, %s"
                        .formatted(
                                hex.formatted("obj_description(c.oid, 'pg_class')"),
                                key.formatted("p"),
                                key.formatted("f"),
                                hex.formatted("col_description(c.oid, a.attnum)"))
                + COLUMNS);
    }

    @Override
    public List<String> identities() {
        return query("SELECT c.oid || '.' || a.attnum, n.nspname, c.relname, a.attname" + COLUMNS);
    }

    @Override
    public void dump(Path file) {
        client("pg_dump", "--clean", "--file=" + file);
    }

    @Override
    public void close() {
        asOwner("pg_ctl", "stop", "--pgdata=data", "--mode=immediate");
    }
}
