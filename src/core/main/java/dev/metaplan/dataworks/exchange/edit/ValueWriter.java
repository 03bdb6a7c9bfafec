package dev.metaplan.dataworks.exchange.edit;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Yaml;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes new values for one file. Each method takes {@code like}, a value of that file whose style to copy, or absent. An
 * indentation is that of the key or dash that the value follows.
 */
final class ValueWriter {
    private static final Pattern NOT_PRINTABLE = Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

    private final Outline outline;
    private final Habits habits;
    final String lineEnd;

    ValueWriter(Outline outline) {
        this.outline = outline;
        this.habits = new Habits(outline);
        this.lineEnd = habits.lineEnd();
    }

    /** Whether the file has no spaces between its tokens. */
    boolean isCompact() {
        return habits.of(Habits.Habit.COLON).equals(":");
    }

    String blockEntry(String key, Node value, Node like, String indentation) {
        Node example = like.or(habits.example(key));
        return key(key, false) + ":"
                + (isBlock(value, example)
                        ? lineEnd + below(value, example, indentation)
                        : " " + inline(value, example, false));
    }

    /** A list or mapping on the lines below its key. */
    String below(Node value, Node like, String indentation) {
        String inner =
                indentation + habits.of(value instanceof Mapping ? Habits.Habit.INDENT : Habits.Habit.LIST_INDENT);
        return inner + block(value, like, inner);
    }

    String blockItem(Node value, Node like, String indentation) {
        String dash = habits.of(Habits.Habit.DASH);
        return dash
                + (isBlock(value, like)
                        ? block(value, like, indentation + " ".repeat(dash.length()))
                        : inline(value, like, false));
    }

    boolean isBlock(Node value, Node like) {
        if (value instanceof Scalar || value.isEmpty()) {
            return false;
        }
        return (like instanceof Scalar || like.isEmpty())
                ? (value instanceof Mapping || !value.items().stream().allMatch(Scalar.class::isInstance))
                : !outline.isFlow(like);
    }

    private String block(Node value, Node like, String indentation) {
        var lines = new StringJoiner(lineEnd + indentation);
        for (Mapping.Entry entry : value.entries()) {
            lines.add(blockEntry(entry.key(), entry.value(), part(like, entry.key()), indentation));
        }
        value.items().forEach(item -> lines.add(blockItem(item, firstItem(like), indentation)));
        return lines.toString();
    }

    /** With an indentation, the member stands on a line of its own, and in JSON its value may take several. */
    String flowEntry(String key, Node value, Node like, Optional<String> indentation) {
        return key(key, true)
                + habits.of(Habits.Habit.COLON)
                + flowItem(value, like.or(habits.example(key)), indentation);
    }

    String flowItem(Node value, Node like, Optional<String> indentation) {
        if (value instanceof Scalar scalar) {
            return scalar(scalar, like, true);
        }
        Optional<String> inner = indentation
                .filter(any -> outline.isJson
                        && !value.isEmpty()
                        && (like instanceof Scalar || like.isEmpty() || takesLines(like)))
                .map(outer -> outer + habits.of(Habits.Habit.INDENT));
        String padding = value instanceof Mapping && !value.isEmpty() ? habits.of(Habits.Habit.PADDING) : "";
        var members = new StringJoiner("," + inner.map(lineEnd::concat).orElse(isCompact() ? "" : " "));
        for (Mapping.Entry entry : value.entries()) {
            members.add(flowEntry(entry.key(), entry.value(), part(like, entry.key()), inner));
        }
        value.items().forEach(item -> members.add(flowItem(item, firstItem(like), inner)));
        String inside = inner.isEmpty()
                ? padding + members + padding
                : lineEnd + inner.get() + members + lineEnd + indentation.orElseThrow();
        return value instanceof Mapping ? "{" + inside + "}" : "[" + inside + "]";
    }

    private boolean takesLines(Node value) {
        return Outline.breaksLine(outline.text.substring(outline.start(value), outline.end(value)));
    }

    String inline(Node value, Node like, boolean inFlow) {
        return value instanceof Scalar scalar ? scalar(scalar, like, inFlow) : flowItem(value, like, Optional.empty());
    }

    /** A text in place of a block of text. It stays a block if it can, and keeps the comment of the first line. */
    String inPlaceOfBlock(Node value, Node old) {
        String text = value.text();
        int start = outline.start(old);
        String comment = outline.text.substring(start, outline.lineEnd(start)).replaceFirst("^\\S+", "");
        String body = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
        String oneLine = body.replace("\n", "");
        int first = outline.nextLine(start);
        while (first < outline.end(old) && outline.pastSpaces(first) == outline.lineEnd(first)) {
            first = outline.nextLine(first);
        }
        boolean fits = first < outline.end(old)
                && !body.isEmpty()
                && body.equals(body.strip())
                && (body.equals(text) || outline.lineEnd(outline.end(old)) < outline.text.length())
                && isPrintable(oneLine);
        String indentation = outline.indentation(first);
        Stream<String> lines = body.lines().map(line -> lineEnd + (line.isEmpty() ? "" : indentation + line));
        return fits
                ? (body.equals(text) ? "|-" : "|") + comment + lines.collect(joining())
                : inline(value, Scalar.ABSENT, false) + comment;
    }

    private static Node part(Node like, String key) {
        return typed(like.asMapping().getIgnoringCase(key));
    }

    private static Node firstItem(Node like) {
        return typed(like.items().isEmpty() ? Scalar.ABSENT : like.items().get(0));
    }

    /** An alias shows no style of its own. */
    static Node typed(Node like) {
        return Outline.isAlias(like) ? Scalar.ABSENT : like;
    }

    private String key(String key, boolean inFlow) {
        return text(key, (habits.of(Habits.Habit.KEY_QUOTE) + " ").charAt(0), ' ', inFlow);
    }

    private String scalar(Scalar value, Node like, boolean inFlow) {
        if (value.type() != Scalar.Type.TEXT) {
            return value.isAbsent() ? "null" : value.text();
        }
        // Quotes that the neighbour needs say nothing about what its author prefers.
        boolean telling = like.isText() && (habits.quoteOf(like) == ' ' || Yaml.canBePlain(like.text(), inFlow));
        return text(value.text(), telling ? habits.quoteOf(like) : habits.usualQuote(), habits.quoteOf(like), inFlow);
    }

    private String text(String text, char preferred, char ifNeeded, boolean inFlow) {
        if (outline.isJson) {
            return Json.write(Scalar.of(text));
        } else if (preferred == ' ' && Yaml.canBePlain(text, inFlow)) {
            return text;
        } else if ((preferred == ' ' ? ifNeeded : preferred) == '\'' && isPrintable(text)) {
            return "'" + text.replace("'", "''") + "'";
        }
        return NOT_PRINTABLE
                .matcher(Json.write(Scalar.of(text)))
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    private static boolean isPrintable(String text) {
        return Wording.oneLine(text).equals(text)
                && !NOT_PRINTABLE.matcher(text).find();
    }
}
