package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.spec.DmlPolicySpec;
import dev.metaplan.dataworks.spec.RuleSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A job's filters must parse, and name columns that its tables have. */
final class SqlConditions implements JobCheck {
    private final Map<String, Condition> parsed = new HashMap<>();

    @Override
    public void check(Preview preview, TableFindings findings) {
        conditionsOf(preview.spec().rules())
                .filter(condition -> !parse(condition).parses())
                .forEach(condition -> findings.ofJob()
                        .add(
                                Rule.INVALID_CONDITION,
                                condition.at(),
                                quote(condition.text()) + " does not parse as a SQL condition",
                                "Write what would follow WHERE, without that word."));
        for (Landing landing : preview.readable()) {
            conditionsOf(landing.rules())
                    .forEach(condition -> parse(condition)
                            .columns()
                            .forEach(name -> JobColumns.expect(landing, name, condition.at(), findings)));
        }
    }

    private static Stream<Node> conditionsOf(List<RuleSpec> rules) {
        return rules.stream()
                .flatMap(rule -> switch (rule.action().text()) {
                    case "DefineIncrementalCondition" ->
                        Stream.of(rule.expression().where());
                    case "HandleDml" ->
                        rule.expression().dmlPolicies().stream()
                                .filter(policy -> policy.dmlAction().text().equals("Filter"))
                                .map(DmlPolicySpec::filterCondition);
                    default -> Stream.<Node>empty();
                })
                .filter(condition -> !condition.text().isEmpty());
    }

    private Condition parse(Node condition) {
        return parsed.computeIfAbsent(condition.text(), Condition::parse);
    }
}
