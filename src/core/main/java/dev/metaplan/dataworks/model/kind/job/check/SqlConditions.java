package dev.metaplan.dataworks.model.kind.job.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.kind.job.preview.Landing;
import dev.metaplan.dataworks.model.kind.job.preview.Preview;
import dev.metaplan.dataworks.model.spec.DmlPolicySpec;
import dev.metaplan.dataworks.model.spec.RuleSpec;
import dev.metaplan.dataworks.sql.Condition;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A job's filters must parse, and name columns that its tables have. One that many jobs share is parsed once. */
final class SqlConditions {
    private final Map<String, Condition> parsed = new HashMap<>();

    void check(Preview preview, TableFindings findings) {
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
