package dev.metaplan.dataworks.model.kind.catalog;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * A native table's file has a short hash of each comment that import took from the source. Nothing else could tell them,
 * offline, from a comment that a person has typed there and expects in Data Map.
 */
public final class SourceComments {
    private SourceComments() {}

    /** The value of {@code sourceComments} for a table as its source has it. */
    public static String of(Node source) {
        Stream<String> ofColumns = new TableSpec(source)
                .columns().stream()
                        .map(column -> mark(column.name().text(), column.node().text(Keys.COMMENT)));
        String marks = Stream.concat(Stream.of(mark("", source.text(Keys.COMMENT))), ofColumns)
                .filter(mark -> !mark.isEmpty())
                .collect(joining(" "));
        return marks.isEmpty() ? "none" : marks;
    }

    /** Whether the comment is known not to be the source's. The column is empty for the table. */
    public static boolean lack(Node table, String column, String comment) {
        Node marks = new TableSpec(table).sourceComments();
        return marks.isKnown() && !marks.text().contains(mark(column, comment));
    }

    /** The table with only the comments that may be a person's. */
    public static Mapping without(Mapping table) {
        BiFunction<String, Mapping, Mapping> typed =
                (column, owner) -> lack(table, column, owner.text(Keys.COMMENT)) ? owner : owner.without(Keys.COMMENT);
        return new TableSpec(table).sourceComments().isKnown()
                ? new TableSpec(typed.apply("", table))
                        .withColumns(column -> typed.apply(column.name().text(), column.asMapping()))
                : table;
    }

    private static String mark(String column, String comment) {
        var hash = new CRC32();
        hash.update((column.toLowerCase(Locale.ROOT) + "\n" + comment).getBytes(StandardCharsets.UTF_8));
        return comment.isBlank() ? "" : HexFormat.of().toHexDigits(hash.getValue(), 6);
    }
}
