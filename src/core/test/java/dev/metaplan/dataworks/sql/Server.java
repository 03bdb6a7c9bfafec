package dev.metaplan.dataworks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.sql.token.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A database server of the test's own, on loopback, with the empty schemas {@code db} and {@code other}. */
interface Server extends AutoCloseable {
    Dialect dialect();

    void reset();

    /** Goes on after errors, and gives their lines. */
    Set<Integer> run(Path script);

    /** A row for each column, in order: schema, table, its comment, column, type, both keys and comment. Comments are in hex. */
    List<String> catalog();

    /** Rows of an id that outlasts renames, with schema, table and column; none if the server has no such ids. */
    List<String> identities();

    void dump(Path file);

    @Override
    void close();

    static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The user's own settings could point a client at another server. */
    static ProcessBuilder program(List<String> start, String... more) {
        var builder = new ProcessBuilder(
                Stream.concat(start.stream(), Stream.of(more)).toList());
        builder.environment().keySet().removeIf(name -> name.matches("(PG|MYSQL|MARIADB).*"));
        return builder.redirectErrorStream(true);
    }

    static String output(ProcessBuilder program) {
        try {
            Process process = program.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s%n%s", program.command(), output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Install MariaDB and PostgreSQL, and put them on the PATH as .ci/run does", e);
        }
    }
}
