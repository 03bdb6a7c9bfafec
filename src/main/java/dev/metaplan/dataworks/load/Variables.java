package dev.metaplan.dataworks.load;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Json;
import dev.metaplan.dataworks.document.Limits;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.NamedValues;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Origin;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.Span;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts an environment's variables into a parsed document. */
final class Variables {
    private static final String OPENING = "${var.";
    private static final Pattern USE = Pattern.compile("(\\$?)\\$\\{var\\.([^}]*)(}?)");

    private final Mapping values;
    private final boolean complete;
    private final Findings findings;
    private final Deque<String> open = new ArrayDeque<>();
    private final Budget budget;

    /** The size of what was brought in. */
    record Cost(long nodes, long characters) {
        Cost minus(Cost other) {
            return new Cost(nodes - other.nodes, characters - other.characters);
        }
    }

    /** How much variables have brought into the documents of one environment. */
    static final class Budget {
        private long nodes;
        private long characters;
        private boolean spent;

        private boolean isExceeded() {
            return nodes > Limits.VALUES || characters > Limits.EXPANDED_CHARACTERS;
        }

        Cost used() {
            return new Cost(nodes, characters);
        }

        /** Counts an expansion that was made earlier, unless that would pass the limit. */
        boolean charge(Cost cost) {
            boolean fits = !spent
                    && nodes + cost.nodes() <= Limits.VALUES
                    && characters + cost.characters() <= Limits.EXPANDED_CHARACTERS;
            if (fits) {
                nodes += cost.nodes();
                characters += cost.characters();
            }
            return fits;
        }

        boolean isSpent() {
            return spent;
        }
    }

    /** The values are incomplete when the project file has a mistake that may hide some. */
    Variables(Mapping values, boolean complete, Budget budget, Findings findings) {
        this.values = values;
        this.complete = complete;
        this.budget = budget;
        this.findings = findings;
    }

    static boolean occurIn(Node node) {
        for (Node container : node.containers()) {
            for (Mapping.Entry entry : container.entries()) {
                if (entry.key().contains(OPENING) || entry.value().text().contains(OPENING)) {
                    return true;
                }
            }
            for (Node item : container.items()) {
                if (item.text().contains(OPENING)) {
                    return true;
                }
            }
        }
        return node.text().contains(OPENING);
    }

    Node expand(Node node) {
        if (!open.isEmpty() && !admit(node)) {
            return Scalar.broken(node.span());
        } else if (node instanceof Mapping mapping) {
            return new Mapping(
                    mapping.entries().stream()
                            .filter(this::hasPlainKey)
                            .map(entry -> entry.withValue(expand(entry.value())))
                            .toList(),
                    node.span());
        } else if (node instanceof Scalar scalar && scalar.text().contains(OPENING)) {
            return expandText(scalar);
        }
        return Sequence.map(node, this::expand);
    }

    private boolean admit(Node node) {
        budget.nodes += Limits.valuesIn(node.text());
        budget.characters += node.text().length()
                + node.entries().stream()
                        .mapToLong(entry -> entry.key().length())
                        .sum();
        return isWithinLimits(0, node.at());
    }

    private boolean isWithinLimits(long textLength, Position at) {
        String limit = budget.isExceeded()
                ? Limits.VALUES + " values or " + Limits.EXPANDED_CHARACTERS + " characters"
                : textLength > Limits.EXPANDED_TEXT
                        ? Limits.EXPANDED_TEXT + " characters in one text"
                        : open.size() > Limits.VARIABLE_NESTING ? Limits.VARIABLE_NESTING + " levels" : "";
        if (!budget.spent && !limit.isEmpty()) {
            budget.spent = true;
            findings.add(
                    Rule.LIMIT_EXCEEDED,
                    at,
                    "Variables expand past the limit of " + limit,
                    "Use fewer variables inside variables.");
        }
        return !budget.spent;
    }

    private boolean hasPlainKey(Mapping.Entry entry) {
        if (entry.key().contains(OPENING)) {
            findings.add(
                    Rule.INVALID_VARIABLE,
                    entry.at(),
                    "A variable cannot stand in a key",
                    "Make the whole mapping a variable.");
        }
        return !entry.key().contains(OPENING);
    }

    private Node expandText(Scalar scalar) {
        String text = scalar.text();
        Matcher use = USE.matcher(text);
        if (use.matches() && use.group(1).isEmpty() && !use.group(3).isEmpty()) {
            return valueOf(use.group(2), scalar.span());
        }
        // In JSON that is written as a string, a value's quotes must not end the string that it lands in.
        boolean substitutes =
                USE.matcher(text).results().anyMatch(found -> found.group(1).isEmpty());
        if (substitutes
                && Json.parse(text)
                        .filter(parsed -> !(parsed instanceof Scalar))
                        .isPresent()) {
            return expandJson(scalar);
        }
        var result = new StringBuilder();
        boolean whole = true;
        List<Origin.Borrowed> parts = new ArrayList<>();
        for (use.reset(); use.find(); ) {
            Node value = use.group(1).isEmpty()
                    ? textOf(use, scalar.span())
                    : Scalar.of(use.group().substring(1));
            whole &= !value.isUnknown();
            if (value.span().origin() instanceof Origin.Borrowed part) {
                parts.add(part);
            }
            if (!isWithinLimits((long) result.length() + value.text().length(), scalar.at())) {
                return Scalar.broken(scalar.span());
            }
            use.appendReplacement(result, Matcher.quoteReplacement(value.text()));
        }
        return whole ? composed(use.appendTail(result).toString(), scalar, parts) : Scalar.broken(scalar.span());
    }

    private Node expandJson(Scalar scalar) {
        Node expanded = expand(Json.parse(scalar, "", findings));
        if (expanded.holdsUnknown()) {
            return Scalar.broken(scalar.span());
        }
        long length = Json.length(expanded);
        budget.characters += length;
        return isWithinLimits(length, scalar.at())
                ? composed(Json.write(expanded), scalar, borrowedIn(expanded))
                : Scalar.broken(scalar.span());
    }

    private static Scalar composed(String text, Scalar written, List<Origin.Borrowed> parts) {
        return new Scalar(
                text,
                Scalar.Type.TEXT,
                written.span()
                        .from(new Origin.Composed(
                                List.copyOf(parts), written.span().origin())));
    }

    private static List<Origin.Borrowed> borrowedIn(Node tree) {
        List<Origin.Borrowed> parts = new ArrayList<>();
        NamedValues.forEach("", tree, (key, value) -> {
            if (value.span().origin() instanceof Origin.Borrowed part) {
                parts.add(part);
            } else if (value.span().origin() instanceof Origin.Composed text) {
                parts.addAll(text.parts());
            }
        });
        return parts;
    }

    private Node textOf(Matcher use, Span at) {
        if (use.group(3).isEmpty()) {
            return invalid(at, "A ${var. is never closed", "Add the }, or write $${var. for that text itself.");
        }
        Node value = valueOf(use.group(2), at);
        return value instanceof Scalar
                ? value
                : invalid(
                        at,
                        "The variable " + quote(use.group(2)) + " is a list or mapping, so it cannot be part of a text",
                        "Use it as the whole value.");
    }

    private Node valueOf(String name, Span at) {
        Node value = values.get(name);
        if (value.isAbsent()) {
            if (complete) {
                findings.add(
                        Rule.UNKNOWN_VARIABLE,
                        at.position(),
                        "The variable " + quote(name) + " has no value",
                        Wording.suggest(
                                name,
                                values.entries().stream()
                                        .map(Mapping.Entry::key)
                                        .toList(),
                                "Give it one under vars in " + SourceDirectory.PROJECT_FILE + "."));
            }
            return Scalar.broken(at);
        } else if (open.contains(name)) {
            return invalid(
                    at,
                    "The variable " + quote(name) + " refers to itself",
                    "Break the cycle in " + SourceDirectory.PROJECT_FILE + ".");
        }
        open.push(name);
        Node expanded = expand(value);
        open.pop();
        Node used = expanded.borrowed(Origin.Means.VARIABLE, name, at);
        // A finding about a single value points at its use, where the key says what was expected.
        return used instanceof Scalar ? used.withSpan(at.from(used.span().origin())) : used;
    }

    private Node invalid(Span at, String message, String hint) {
        findings.add(Rule.INVALID_VARIABLE, at.position(), message, hint);
        return Scalar.broken(at);
    }
}
