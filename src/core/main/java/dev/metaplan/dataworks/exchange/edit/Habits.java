package dev.metaplan.dataworks.exchange.edit;

import static java.util.Comparator.comparing;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.document.Yaml;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** How a file is laid out, as far as new text should copy it. */
final class Habits {
    private final Outline outline;
    private final Map<String, Node> examples = new HashMap<>();
    private final Map<Habit, String> seen = new EnumMap<>(Habit.class);
    private final Map<Character, Integer> quotes = new TreeMap<>();
    private boolean learnt;

    /** What the first example in the file decides. */
    enum Habit {
        /** What a mapping is indented by, below its key. In JSON, what anything is. */
        INDENT("  "),
        /** The same for the dashes of a list. */
        LIST_INDENT("  "),
        DASH("- "),
        COLON(": "),
        /** What stands just inside the braces of a mapping on one line. */
        PADDING(""),
        KEY_QUOTE("");

        private final String usual;

        Habit(String usual) {
            this.usual = usual;
        }
    }

    Habits(Outline outline) {
        this.outline = outline;
    }

    /** Replacing one text by another needs no habits, so they are learnt only when asked for. */
    private void learn() {
        if (!learnt) {
            learnt = true;
            outline.values().stream().filter(value -> !Outline.isAlias(value)).forEach(this::learn);
        }
    }

    private void learn(Node value) {
        if (value.isText() && Yaml.canBePlain(value.text(), true)) {
            quotes.merge(quoteOf(value), 1, Integer::sum);
        } else if (value instanceof Sequence && !value.isEmpty() && !outline.isFlow(value)) {
            NodeId first = NodeId.ofTyped(value.items().get(0));
            see(Habit.DASH, outline.start(value), first.start(), "- +");
        }
        for (Mapping.Entry entry : Outline.entries(value)) {
            Node inner = entry.value();
            if (inner.isKnown() && !Outline.isAlias(inner)) {
                examples.putIfAbsent(entry.key().toLowerCase(Locale.ROOT), inner);
                learn(value, entry);
            }
        }
    }

    private void learn(Node mapping, Mapping.Entry entry) {
        Span key = entry.span();
        Node value = entry.value();
        char first = outline.text.charAt(key.start());
        if (!seen.containsKey(Habit.KEY_QUOTE) && Yaml.canBePlain(entry.key(), true)) {
            seen.put(Habit.KEY_QUOTE, first == '"' || first == '\'' ? String.valueOf(first) : "");
        }
        if (outline.isFlow(mapping)) {
            see(Habit.PADDING, outline.start(mapping) + 1, key.start(), " ?");
        }
        if (outline.isJson) {
            see(Habit.COLON, key.end(), outline.start(value), " ?: ?");
            if (!seen.containsKey(Habit.INDENT) && key.line() > mapping.span().line()) {
                int outer = outline.indentation(outline.start(mapping)).length();
                see(Habit.INDENT, outline.lineStart(key.start()) + outer, key.start(), "[ \t]+");
            }
        } else if (!(value instanceof Scalar) && !outline.isFlow(value)) {
            int deeper = outline.column(outline.start(value)) - outline.column(key.start());
            seen.putIfAbsent(
                    value instanceof Mapping ? Habit.INDENT : Habit.LIST_INDENT, " ".repeat(Math.max(0, deeper)));
        }
    }

    private void see(Habit habit, int from, int to, String form) {
        if (!seen.containsKey(habit) && from <= to && to - from <= 16) {
            String typed = outline.text.substring(from, to);
            seen.computeIfAbsent(habit, any -> typed.matches(form) ? typed : null);
        }
    }

    String of(Habit habit) {
        learn();
        String ofLists = seen.getOrDefault(Habit.LIST_INDENT, "");
        return seen.getOrDefault(habit, habit == Habit.INDENT && !ofLists.isEmpty() ? ofLists : habit.usual);
    }

    String lineEnd() {
        int end = outline.lineEnd(0);
        return end == outline.text.length() ? "\n" : outline.text.substring(end, outline.nextLine(0));
    }

    /** A value that the file has under this key, or absent. */
    Node example(String key) {
        learn();
        return examples.getOrDefault(key.toLowerCase(Locale.ROOT), Scalar.ABSENT);
    }

    /** The quotation mark of a text of the file, or a space. */
    char quoteOf(Node text) {
        char opening = text instanceof Scalar && text.isKnown() ? outline.opening(text) : ' ';
        return opening == '"' || opening == '\'' ? opening : ' ';
    }

    /** What most texts have that would need no quotes. */
    char usualQuote() {
        learn();
        return quotes.keySet().stream().max(comparing(quotes::get)).orElse(' ');
    }
}
