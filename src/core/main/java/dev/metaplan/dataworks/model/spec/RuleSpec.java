package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;
import java.util.List;

/** A transformation rule, or a table mapping's reference to one. */
public record RuleSpec(Node node) implements View {
    public static final String RULE_NAME = "ruleName";
    public static final String RULE_ACTION_TYPE = "ruleActionType";
    public static final String RULE_TARGET_TYPE = "ruleTargetType";
    public static final String RULE_EXPRESSION = "ruleExpression";

    public ExpressionSpec expression() {
        return new ExpressionSpec(node.get(RULE_EXPRESSION));
    }

    public Node name() {
        return node.get(RULE_NAME);
    }

    public Node action() {
        return node.get(RULE_ACTION_TYPE);
    }

    public Node target() {
        return node.get(RULE_TARGET_TYPE);
    }

    public boolean is(String action) {
        return action().text().equals(action);
    }

    /** What tells it from the job's other rules. */
    public List<String> key() {
        return List.of(name().text(), action().text(), target().text());
    }
}
