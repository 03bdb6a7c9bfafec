package dev.metaplan.dataworks.text.document;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;

/** YAML reads a key with nothing after it as null. But null is a decision, and nothing is more often a line that was lost. */
public final class Blanks {
    private Blanks() {}

    public static void check(Node document, Findings findings) {
        document.walk(container -> {
            if (container instanceof Scalar) {
                return;
            }
            for (Mapping.Entry entry : container.entries()) {
                if (isBlank(entry.value())) {
                    findings.add(
                            Rule.BLANK_VALUE,
                            entry.value().at(),
                            quote(entry.key()) + " has nothing after it",
                            "Give it a value, or remove the key. Write null to take a template's value away, and put quotes round a value that starts with #.");
                }
            }
            for (Node item : container.items()) {
                if (isBlank(item)) {
                    findings.add(Rule.BLANK_VALUE, item.at(), "This item is empty", "Fill it in or remove it.");
                }
            }
        });
    }

    public static boolean isBlank(Node value) {
        return value.isAbsent() && value.span().start() == value.span().end();
    }
}
