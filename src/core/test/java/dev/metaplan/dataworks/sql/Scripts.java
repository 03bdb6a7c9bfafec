package dev.metaplan.dataworks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.exchange.importing.ScriptSpec;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads scripts from a folder, and shows each table as one line. */
record Scripts(Path folder) {
    static final DatabaseName DEFAULTS = new DatabaseName("main", "db");

    Path write(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The texts become V1.sql, V2.sql and so on. Messages come without the folder. */
    SqlSchema read(Dialect dialect, String... texts) {
        List<Path> files = new ArrayList<>();
        for (String text : texts) {
            files.add(write("V" + (files.size() + 1) + ".sql", text.getBytes(UTF_8)));
        }
        SqlSchema schema = Replay.of(files, dialect, UTF_8, DEFAULTS);
        return new SqlSchema(
                schema.tables(),
                schema.leftOut(),
                schema.unknown(),
                schema.variables(),
                schema.databases(),
                schema.notes().stream().map(this::local).toList(),
                schema.problems().stream().map(this::local).toList());
    }

    /** The tables of scripts that must have no problem. */
    List<String> tables(Dialect dialect, String... texts) {
        SqlSchema schema = read(dialect, texts);
        assertThat(schema.problems()).isEmpty();
        return show(schema);
    }

    private String local(String text) {
        return text.replace(folder + File.separator, "");
    }

    private Finding local(Finding problem) {
        Position at = problem.at();
        return new Finding(
                problem.rule(),
                problem.severity(),
                new Position(local(at.file()), at.line(), at.column(), at.endLine(), at.endColumn()),
                local(problem.message()),
                "",
                null,
                List.of(),
                List.of());
    }

    /** As in {@code shop.t 'Comment': id int PK 'Comment', day date PART}. A question mark follows a doubtful name. */
    static List<String> show(SqlSchema schema) {
        return schema.tables().stream()
                .map(table -> show(table.name()) + (table.doubtful() ? "?" : "")
                        + comment(ScriptSpec.of(table, name -> name)) + ": "
                        + ScriptSpec.of(table, name -> name).get("columns").items().stream()
                                .map(Scripts::column)
                                .collect(joining(", ")))
                .toList();
    }

    static String show(TableName name) {
        DatabaseName database = name.database();
        return (database.instance().equals("main") ? "" : database.instance() + "/")
                + (database.equals(DEFAULTS) ? "" : database.name() + ".")
                + name.name();
    }

    static List<String> leftOut(SqlSchema schema) {
        return schema.leftOut().stream().map(Scripts::show).toList();
    }

    private static String column(Node column) {
        return column.text("name") + " " + column.text("type")
                + (column.get("primaryKey").isTrue() ? " PK" : "")
                + (column.get("foreignKey").isTrue() ? " FK" : "")
                + (column.get("partitionKey").isTrue() ? " PART" : "")
                + comment(column);
    }

    private static String comment(Node node) {
        return node.text("comment").isEmpty() ? "" : " '" + node.text("comment") + "'";
    }
}
