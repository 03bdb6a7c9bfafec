package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.HashMap;
import java.util.Map;

/** What the YAML and JSON parsers share: the limits on a file's tree, and the check for duplicate keys. */
final class TreeBuilder {
    private static final int SHARED_TEXT_LENGTH = 24;

    private final Findings findings;
    private final boolean bounded;
    private final Map<String, String> texts = new HashMap<>();
    private long values;
    private long characters;

    TreeBuilder(Findings findings, boolean bounded) {
        this.findings = findings;
        this.bounded = bounded;
    }

    /** Counts one more value, which stands at the given depth. */
    void admit(Position at, int depth, String text) {
        if (!bounded) {
            return;
        } else if (depth > Limits.NESTING) {
            String problem = "Values are nested deeper than the limit of " + Limits.NESTING + " levels";
            throw Malformed.limit(at, problem, "Flatten the value.");
        }
        values += Limits.valuesIn(text);
        if (values > Limits.VALUES) {
            throw Malformed.limit(
                    at,
                    "The file has more than the limit of " + Limits.VALUES
                            + " values, counting each use of an alias in full",
                    "Split the file, or use fewer aliases.");
        }
        characters += text.length();
        if (characters > Limits.EXPANDED_CHARACTERS) {
            String problem = "Aliases expand the file past the limit of " + Limits.EXPANDED_CHARACTERS + " characters";
            throw Malformed.limit(at, problem, "Use fewer aliases.");
        }
    }

    /** Counts everything that an alias brings in. */
    void admitCopy(Node node, Position at, int depth) {
        characters +=
                node.entries().stream().mapToInt(entry -> entry.key().length()).sum();
        admit(at, depth, node.text());
        node.items().forEach(item -> admitCopy(item, at, depth + 1));
        node.entries().forEach(entry -> admitCopy(entry.value(), at, depth + 1));
    }

    /** Keys and column types repeat endlessly, so each is kept once. */
    String shared(String text) {
        String first = text.length() > SHARED_TEXT_LENGTH ? null : texts.putIfAbsent(text, text);
        return first == null ? text : first;
    }

    void put(Map<String, Mapping.Entry> entries, Mapping.Entry entry) {
        Mapping.Entry first = entries.putIfAbsent(entry.key(), entry);
        if (first != null) {
            String hint = "Keep one of them. If a new resource starts here, put --- before it.";
            findings.add(Rule.DUPLICATE_KEY, entry.at(), entry.repeating(first), hint);
        }
    }
}
