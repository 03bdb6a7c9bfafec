package dev.metaplan.dataworks.exchange.report;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A change's fields as the lines of a unified diff. Each starts with a sign or a space, and holds no line break. */
final class FieldLines {
    private static final int LONGEST_VALUE = 1500;
    private static final int CONTEXT = 40;

    private FieldLines() {}

    static List<String> of(Change change) {
        return change.fields().stream()
                .flatMap(FieldLines::lines)
                .map(Wording::oneLine)
                .toList();
    }

    private static Stream<String> lines(FieldChange field) {
        List<Node> before = field.before().items();
        List<Node> after = field.after().items();
        String note = switch (field.effect()) {
            case REPLACE -> "  # forces replacement";
            case BLOCKED -> "  # cannot be changed";
            case RELEASE -> "  # stays, no longer managed";
            case UPDATE, LOCAL -> field.overwrites() ? "  # overwrites an edit made outside Git" : "";
        };
        // In a list of mappings, only the items that came or went are shown, unless nothing but their order changed.
        if (Stream.concat(before.stream(), after.stream()).anyMatch(Mapping.class::isInstance)
                && !Set.copyOf(before).equals(Set.copyOf(after))) {
            return Stream.concat(
                    onlyIn(before, after, "- " + field.path(), note), onlyIn(after, before, "+ " + field.path(), note));
        }
        String was = show(field.before());
        String now = show(field.after());
        int same = Math.max(was.length(), now.length()) > LONGEST_VALUE ? Math.max(0, mismatch(was, now) - CONTEXT) : 0;
        List<String> lines = new ArrayList<>();
        if (field.before().isKnown()) {
            lines.add("- " + field.path() + ": " + excerpt(was, same)
                    + (field.after().isKnown() ? "" : note));
        }
        if (field.after().isKnown()) {
            lines.add("+ " + field.path() + ": " + excerpt(now, same) + note);
        }
        return lines.stream();
    }

    private static int mismatch(String one, String other) {
        return Arrays.mismatch(one.codePoints().toArray(), other.codePoints().toArray());
    }

    private static Stream<String> onlyIn(List<Node> items, List<Node> others, String start, String note) {
        Set<Node> kept = Set.copyOf(others);
        return IntStream.range(0, items.size())
                .filter(i -> !kept.contains(items.get(i)))
                .mapToObj(i -> start + "[" + i + "]: " + excerpt(show(items.get(i)), 0) + note);
    }

    /** A long value is shown from just before its first difference. */
    private static String excerpt(String text, int from) {
        return (from > 0 ? "..." : "")
                + Wording.shorten(text.substring(text.offsetByCodePoints(0, from)), LONGEST_VALUE);
    }

    /** Like YAML's flow style: quotes only where they tell something. */
    static String show(Node value) {
        if (value instanceof Mapping) {
            return value.entries().stream()
                    .map(entry -> show(Scalar.of(entry.key())) + ": " + show(entry.value()))
                    .collect(joining(", ", "{", "}"));
        } else if (value instanceof Sequence) {
            return value.items().stream().map(FieldLines::show).collect(joining(", ", "[", "]"));
        }
        return value.text().matches("[\\p{L}\\p{N}_.()/-]+")
                        && (value instanceof Hidden || value.equals(Scalar.unquoted(value.text(), value.span())))
                ? value.text()
                : Json.write(value);
    }
}
