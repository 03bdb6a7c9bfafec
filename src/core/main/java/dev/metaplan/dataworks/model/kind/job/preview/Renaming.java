package dev.metaplan.dataworks.model.kind.job.preview;

import dev.metaplan.dataworks.model.spec.ExpressionSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The expression of a Rename rule. */
final class Renaming {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    private final Node rename;
    private final String expression;
    private final List<MatchResult> uses;

    /** The rule may be absent. */
    Renaming(Node rename) {
        this.rename = rename;
        this.expression = rename.text(Keys.EXPRESSION);
        this.uses = VARIABLE.matcher(expression).results().toList();
    }

    String apply(Map<String, String> names, String otherwise) {
        if (rename.isAbsent()) {
            return otherwise;
        }
        var name = new StringBuilder();
        int end = 0;
        for (MatchResult use : uses) {
            name.append(expression, end, use.start())
                    .append(replaced(use.group(1), names.getOrDefault(use.group(1), use.group())));
            end = use.end();
        }
        return name.append(expression, end, expression.length()).toString();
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
