package dev.metaplan.dataworks.model.kind.job;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.spec.ExpressionSpec;
import dev.metaplan.dataworks.model.spec.JobSettingsSpec;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.model.spec.RuleSpec;
import dev.metaplan.dataworks.model.spec.SelectorSpec;
import dev.metaplan.dataworks.model.spec.SettingSpec;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The updates to a job that the service accepts and that can still cost data. */
final class JobRisks {
    private static final String TRUNCATES =
            RuntimeSettings.TRUNCATE + " empties each destination table before it is written.";
    private static final String KEY_ACTIONS = "Define(Primary|Partition)Key";

    private JobRisks() {}

    static List<String> of(FieldChange change, JobSpec job) {
        Node after = change.after();
        if (change.isUnder(JobSpec.TABLE_MAPPINGS)) {
            return ofMappings(JobSpec.mappingsIn(change.before()), JobSpec.mappingsIn(after), job);
        } else if (change.isUnder(JobSpec.JOB_SETTINGS, JobSettingsSpec.RUNTIME_SETTINGS, RuntimeSettings.TRUNCATE)
                && isOn(after.get(SettingSpec.VALUE).or(after))) {
            return List.of(TRUNCATES);
        } else if (!change.isUnder(Keys.TRANSFORMATION_RULES)) {
            return List.of();
        }
        String rule = change.steps().get(1);
        if (change.before().isKnown() && rule.contains("/Rename/")) {
            return List.of("Destination names change with " + change.path()
                    + "; data already written stays under the old ones.");
        } else if (change.before().isKnown() && rule.matches(".*/" + KEY_ACTIONS + "/.*")) {
            return List.of("A key changes with " + change.path() + "; an existing destination table is not altered.");
        }
        return ofRule(after).filter(risk -> ofRule(change.before()).isEmpty()).stream()
                .toList();
    }

    private static List<String> ofMappings(List<MappingSpec> before, List<MappingSpec> after, JobSpec job) {
        Map<Set<SelectorSpec>, List<RuleSpec>> was = rulesBySelection(before);
        Map<Set<SelectorSpec>, List<RuleSpec>> now = rulesBySelection(after);
        List<String> risks = new ArrayList<>();
        for (MappingSpec mapping : before) {
            List<RuleSpec> old = was.getOrDefault(mapping.selection(), List.of());
            List<RuleSpec> rules = now.get(mapping.selection());
            String subject = "The table mapping " + describe(mapping);
            if (rules == null) {
                risks.add(subject + " is removed or selects differently.");
                continue;
            }
            if (!withAction("Rename", rules).equals(withAction("Rename", old))) {
                risks.add(subject + " has other Rename rules, so destination names change.");
            }
            if (!withAction(KEY_ACTIONS, rules).equals(withAction(KEY_ACTIONS, old))) {
                risks.add(subject + " has other key rules; an existing destination table is not altered.");
            }
        }
        Set<List<String>> attached = now.entrySet().stream()
                .flatMap(mapping -> mapping.getValue().stream()
                        .filter(rule ->
                                !was.getOrDefault(mapping.getKey(), List.of()).contains(rule)))
                .map(RuleSpec::key)
                .collect(toSet());
        job.rules().stream()
                .filter(rule -> attached.contains(rule.key()))
                .forEach(rule -> ofRule(rule.node()).ifPresent(risks::add));
        return risks;
    }

    private static Map<Set<SelectorSpec>, List<RuleSpec>> rulesBySelection(List<MappingSpec> mappings) {
        return mappings.stream()
                .collect(
                        groupingBy(MappingSpec::selection, flatMapping(mapping -> mapping.rules().stream(), toList())));
    }

    private static Set<RuleSpec> withAction(String actions, List<RuleSpec> rules) {
        return rules.stream()
                .filter(rule -> rule.action().text().matches(actions))
                .collect(toSet());
    }

    private static String describe(MappingSpec mapping) {
        return quote(mapping.selectors().stream()
                .map(selector -> (selector.action().text().equals("Exclude") ? "not " : "")
                        + selector.expression().text())
                .collect(joining(" / ")));
    }

    /** The risk to every table that a rule applies to. */
    private static Optional<String> ofRule(Node ruleOrExpression) {
        Node expression = ruleOrExpression.get(RuleSpec.RULE_EXPRESSION).or(ruleOrExpression);
        if (isOn(expression.get(RuntimeSettings.TRUNCATE))) {
            return Optional.of(TRUNCATES);
        }
        return new ExpressionSpec(expression)
                .dmlPolicies().stream()
                        .filter(policy -> policy.dmlType().text().equals("Delete")
                                && policy.dmlAction().text().equals("Ignore"))
                        .findFirst()
                        .map(policy -> "Deletes at the source are ignored, so deleted rows stay at the destination.");
    }

    private static boolean isOn(Node setting) {
        return setting.text().equalsIgnoreCase("true");
    }
}
