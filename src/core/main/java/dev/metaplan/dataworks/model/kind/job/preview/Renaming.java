package dev.metaplan.dataworks.model.kind.job.preview;

import dev.metaplan.dataworks.model.spec.ExpressionSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The expression of a Rename rule. */
record Renaming(Node rename) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    /** The rule may be absent. */
    String apply(Map<String, String> names, String otherwise) {
        if (rename.isAbsent()) {
            return otherwise;
        }
        return VARIABLE.matcher(rename.text(Keys.EXPRESSION))
                .replaceAll(use -> Matcher.quoteReplacement(
                        replaced(use.group(1), names.getOrDefault(use.group(1), use.group()))));
    }

    /** The vendor calls these string replacements, so {@code from} is taken as plain text. */
    private String replaced(String variable, String original) {
        String value = original;
        for (Node settings : new ExpressionSpec(rename).variables().items()) {
            for (Node replacement : settings.text(ExpressionSpec.VARIABLE_NAME).equals(variable)
                    ? settings.get(ExpressionSpec.VARIABLE_RULES).items()
                    : List.<Node>of()) {
                // A chain of growing replacements must not exhaust memory; no real name is this long.
                String from = replacement.text(ExpressionSpec.FROM);
                if (!from.isEmpty() && value.length() <= 1024) {
                    value = value.replace(from, Wording.shorten(replacement.text(ExpressionSpec.TO), 1024));
                }
            }
        }
        return value;
    }
}
