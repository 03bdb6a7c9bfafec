package dev.metaplan.dataworks.exchange.edit;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One way to type resources, written without the editor's code. A mixed layout chooses again for each value. */
final class Layout {
    private final Random random;
    private final boolean mixed;
    final boolean json;
    private final String lineEnd;
    private final String indent;
    private final String listIndent;
    private final String dash;
    private final String padding;
    private final boolean asList;
    private final boolean endsWithLineEnd;
    private final boolean byteOrderMark;
    private final boolean comments;
    private final boolean capitals;
    private final char quote;
    private final Style columnStyle;
    private final Style listStyle;

    private enum Style {
        BLOCK,
        FLOW,
        FLOW_ON_LINES
    }

    Layout(long seed, boolean mixed) {
        this.random = new Random(seed * 7919 + 13);
        this.mixed = mixed;
        random.nextLong();
        json = random.nextInt(4) == 0;
        lineEnd = pick("\n", "\r\n");
        indent = json ? pick("  ", "    ", "\t") : pick("  ", "    ");
        listIndent = pick("", "  ", indent);
        dash = pick("- ", "- ", "-   ");
        padding = pick("", " ");
        asList = json || random.nextBoolean();
        endsWithLineEnd = random.nextInt(4) > 0;
        byteOrderMark = random.nextInt(5) == 0;
        comments = random.nextBoolean();
        capitals = random.nextInt(5) == 0;
        quote = pick(' ', ' ', '"', '\'');
        columnStyle = pick(Style.BLOCK, Style.FLOW);
        listStyle = pick(Style.BLOCK, Style.BLOCK, Style.FLOW, Style.FLOW_ON_LINES);
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    String file(List<Mapping> resources) {
        String text = json
                ? jsonValue(Sequence.of(resources), "", false)
                : (comments ? "# About the file\n\n" : "")
                        + (asList
                                ? block(Sequence.of(resources), "")
                                : resources.stream()
                                        .map(resource -> block(resource, ""))
                                        .collect(joining("\n---\n")));
        return (byteOrderMark ? "\uFEFF" : "") + (text + (endsWithLineEnd ? "\n" : "")).replace("\n", lineEnd);
    }

    /** Columns whose names start with "noted" have a comment above them, and one after them. */
    private String note(Node item, String indentation) {
        return comments && item.text("name").startsWith("noted")
                ? (json ? "// " : "# ") + "above " + item.text("name") + "\n" + indentation
                : "";
    }

    private String remark(Node item) {
        return comments && item.text("name").startsWith("noted")
                ? (json ? "  // " : "  # ") + "after " + item.text("name")
                : "";
    }

    private String key(String key) {
        return capitals && !key.equals("pii") && !key.equals("owner")
                ? Character.toUpperCase(key.charAt(0)) + key.substring(1)
                : key;
    }

    private String block(Node value, String indentation) {
        List<String> lines = new ArrayList<>();
        for (Mapping.Entry entry : value.entries()) {
            Node inner = entry.value();
            Style style = inner instanceof Scalar
                    ? Style.FLOW
                    : mixed ? pick(Style.values()) : inner instanceof Sequence ? listStyle : Style.BLOCK;
            String deeper = indentation + (inner instanceof Sequence ? listIndent : indent);
            lines.add(key(entry.key()) + ":"
                    + (style == Style.BLOCK
                            ? "\n" + deeper + block(inner, deeper)
                            : " " + flow(inner, false, style == Style.FLOW_ON_LINES ? indentation : null))
                    + (entry.key().equals("name") ? remark(value) : ""));
        }
        for (Node item : value.items()) {
            boolean isBlock =
                    item.get("kind").isKnown() || (mixed ? pick(Style.BLOCK, Style.FLOW) : columnStyle) == Style.BLOCK;
            lines.add(note(item, indentation)
                    + dash
                    + (isBlock
                            ? block(item, indentation + " ".repeat(dash.length()))
                            : flow(item, true, null) + remark(item)));
        }
        return String.join((mixed && random.nextInt(4) == 0 ? "\n\n" : "\n") + indentation, lines);
    }

    private String flow(Node value, boolean inFlow, String indentation) {
        if (value instanceof Scalar scalar) {
            return scalar(scalar, inFlow);
        } else if (value instanceof Mapping) {
            return value.entries().stream()
                    .map(entry -> key(entry.key()) + ": " + flow(entry.value(), true, null))
                    .collect(joining(", ", "{" + padding, padding + "}"));
        } else if (indentation == null) {
            return value.items().stream().map(item -> flow(item, true, null)).collect(joining(", ", "[", "]"));
        }
        return onLines(value.items(), item -> flow(item, true, null), indentation + "    ", indentation + "  ");
    }

    private String onLines(List<Node> items, Function<Node, String> text, String inner, String outer) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> "\n" + inner + note(items.get(i), inner) + text.apply(items.get(i))
                        + (i < items.size() - 1 ? "," : "") + remark(items.get(i)))
                .collect(joining("", "[", "\n" + outer + "]"));
    }

    private String scalar(Scalar value, boolean inFlow) {
        char mark = mixed ? pick(' ', '"', '\'') : quote;
        String text = value.text();
        if (value.type() != Scalar.Type.TEXT
                || (mark == ' '
                        && !text.equals("null")
                        && text.matches(inFlow ? "\\p{L}[\\p{L}\\w ]*" : "\\p{L}[\\p{L}\\w ,()]*"))) {
            return text;
        }
        return mark == '\'' && !text.contains("\n") ? "'" + text.replace("'", "''") + "'" : Json.write(value);
    }

    private String jsonValue(Node value, String indentation, boolean oneLine) {
        String inner = indentation + indent;
        if (value instanceof Scalar) {
            return Json.write(value);
        } else if (value instanceof Sequence) {
            return onLines(
                    value.items(),
                    item -> jsonValue(
                            item,
                            inner,
                            item.get("kind").isAbsent() && (mixed ? pick(Style.values()) : columnStyle) == Style.FLOW),
                    inner,
                    indentation);
        }
        return value.entries().stream()
                .map(entry -> "\"" + key(entry.key()) + "\": " + jsonValue(entry.value(), inner, oneLine))
                .collect(joining(
                        oneLine ? ", " : ",\n" + inner,
                        "{" + (oneLine ? padding : "\n" + inner),
                        (oneLine ? padding : "\n" + indentation) + "}"));
    }
}
