package dev.metaplan.dataworks.kind.job;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.document.UserRegex;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Binds each table mapping to the rules that it names, and checks its selection. */
final class TableMappings {
    private static final List<String> RULE_KEYS = List.of("ruleName", "ruleActionType", "ruleTargetType");

    private static final Set<String> DOTTED_NAMES = Set.of("Kafka", "MongoDB", "LogHub");
    private static final Pattern QUALIFIED = Pattern.compile("[\\p{L}\\p{N}_$-]+\\.[\\p{L}\\p{N}_$.-]+");
    private static final Pattern QUALIFIED_REGEX = Pattern.compile("\\^?\\w+(\\\\\\..+|\\.\\w+\\$?)");
    private static final Pattern NOT_ONE_NAME = Pattern.compile("(?s)\\s.*|.*\\s|[^*|\\[]*[,，;`\"][^*|\\[]*");

    private final Node rules;
    private final Findings findings;
    private final Set<String> used = new HashSet<>();
    private boolean everyUseKnown = true;

    private TableMappings(Node rules, Findings findings) {
        this.rules = rules;
        this.findings = findings;
    }

    /** The job with each reference spelt out by the API's three keys. */
    static Mapping bind(Mapping job, Findings findings) {
        var binder = new TableMappings(job.get(JobShape.RULES), findings);
        Node mappings = job.get(JobShape.MAPPINGS);
        Mapping bound =
                job.update(JobShape.MAPPINGS, all -> Sequence.map(all, mapping -> binder.bindMapping(mapping, job)));
        if (mappings.isKnown() && binder.everyUseKnown) {
            binder.checkUnused();
        }
        binder.checkRepeated(mappings.items());
        return bound;
    }

    private Node bindMapping(Node mapping, Mapping job) {
        checkSelection(mapping, job);
        everyUseKnown &= !mapping.get(JobShape.RULES).isUnknown();
        if (!mapping.isKnown()) {
            return mapping;
        }
        Mapping bound = mapping.asMapping().update(JobShape.RULES, all -> Sequence.map(all, this::bindReference));
        Map<String, Node> byEffect = new HashMap<>();
        for (Node reference : bound.get(JobShape.RULES).items()) {
            String effect = reference.text("ruleActionType") + " " + reference.text("ruleTargetType");
            Node first = reference.get("ruleActionType").isKnown()
                            && reference.get("ruleTargetType").isKnown()
                    ? byEffect.putIfAbsent(effect, reference)
                    : null;
            if (first != null) {
                findings.add(
                        Rule.COMPETING_RULES,
                        reference.at(),
                        quote(first.text("ruleName")) + " and " + quote(reference.text("ruleName")) + " are both "
                                + effect + " rules, and the vendor does not say which applies",
                        "Keep one of them in this mapping.");
            }
        }
        return bound;
    }

    private Node bindReference(Node reference) {
        String name = reference.text("ruleName");
        List<Node> named = rules.items().stream()
                .filter(rule -> rule.text("ruleName").equals(name))
                .toList();
        List<Node> fitting = named.stream()
                .filter(rule -> RULE_KEYS.stream()
                        .allMatch(key -> !reference.get(key).isKnown()
                                || !rule.get(key).isKnown()
                                || reference.text(key).equals(rule.text(key))))
                .toList();
        List<String> names = rules.items().stream()
                .map(rule -> rule.text("ruleName"))
                .distinct()
                .toList();
        if (fitting.stream().map(TableMappings::keyOf).distinct().count() == 1) {
            used.add(keyOf(fitting.get(0)));
            Mapping spelt = reference.asMapping();
            return spelt.with("ruleActionType", fitting.get(0).get("ruleActionType"))
                    .with("ruleTargetType", fitting.get(0).get("ruleTargetType"));
        }
        // The rule that was probably meant is not reported as unused too.
        String meant = Wording.nearest(name, names).orElse(name);
        rules.items().stream()
                .filter(rule -> rule.text("ruleName").equals(meant))
                .forEach(rule -> used.add(keyOf(rule)));
        everyUseKnown &= !name.isEmpty();
        String kinds = named.stream()
                .map(rule -> rule.text("ruleActionType") + " " + rule.text("ruleTargetType"))
                .collect(joining(" and as "));
        if (!fitting.isEmpty()) {
            findings.add(
                    Rule.AMBIGUOUS_REFERENCE,
                    reference.at(),
                    "The rule " + quote(name) + " is defined as " + kinds,
                    "Write it as {ruleName, ruleActionType, ruleTargetType}.");
        } else if (!named.isEmpty()) {
            findings.add(
                    Rule.UNKNOWN_RULE,
                    reference.at(),
                    "The rule " + quote(name) + " is defined as " + kinds + ", which is not what this reference says",
                    "Correct the reference, or give only the name.");
        } else if (!name.isEmpty() && !rules.isUnknown() && !names.contains("")) {
            findings.add(
                    Rule.UNKNOWN_RULE,
                    reference.at(),
                    "The job defines no rule " + quote(name),
                    Wording.suggest(name, names, "Define it under the job's transformationRules."));
        }
        return reference;
    }

    static String keyOf(Node rule) {
        return RULE_KEYS.stream().map(rule::text).collect(joining("/"));
    }

    private void checkUnused() {
        for (Node rule : rules.items()) {
            if (rule.get("ruleName").isKnown() && !used.contains(keyOf(rule))) {
                findings.add(
                        Rule.UNUSED_RULE,
                        rule.at(),
                        "No table mapping names the rule " + quote(rule.text("ruleName")) + ", so it does nothing",
                        "Name it in a mapping's transformationRules, or remove it.");
            }
        }
    }

    private void checkSelection(Node mapping, Mapping job) {
        List<Node> selectors = mapping.get(JobShape.SELECTORS).items();
        String source = job.get(JobShape.SOURCE).items().stream()
                .map(settings -> settings.text("dataSourceName"))
                .findFirst()
                .orElse("");
        checkOneIncludeEach(selectors);
        for (Node selector : selectors) {
            Node expression = selector.get("expression");
            String type = selector.text("expressionType");
            boolean ofTable = selector.text("objectType").equals("Table")
                    && !DOTTED_NAMES.contains(job.text("sourceDataSourceType"));
            if (ofTable
                    && (type.equals("Regex") ? QUALIFIED_REGEX : QUALIFIED)
                            .matcher(expression.text())
                            .matches()) {
                findings.add(
                        Rule.DOUBTFUL_SELECTION,
                        expression.at(),
                        quote(expression.text())
                                + " seems to name a database too, but is matched against the table's name alone",
                        "Write only the table here, and select its database with a rule of objectType: Database.");
            }
            if (type.equals("Regex") && expression.isKnown()) {
                UserRegex.compile(expression, findings);
            } else if (type.equals("Exact")
                    && NOT_ONE_NAME.matcher(expression.text()).matches()) {
                findings.add(
                        Rule.DOUBTFUL_SELECTION,
                        expression.at(),
                        quote(expression.text())
                                + " is matched exactly as one name, with its commas, quotes and spaces",
                        "Write one bare name, or join several in a Regex such as a|b.");
            } else if (type.equals("Exact") && expression.text().matches(".*[*|\\[\\\\^%?].*")) {
                findings.add(
                        Rule.DOUBTFUL_SELECTION,
                        expression.at(),
                        quote(expression.text()) + " looks like a pattern, but is matched exactly",
                        "Add expressionType: Regex, and write .* for any text.");
            } else if (type.equals("Exact")
                    && selector.text("objectType").equals("Datasource")
                    && selector.text("action").equals("Include")
                    && expression.isKnown()
                    && !source.isEmpty()
                    && !source.equals(expression.text())) {
                findings.add(
                        Rule.DOUBTFUL_SELECTION,
                        expression.at(),
                        "The job reads " + quote(source) + ", but this selects the data source "
                                + quote(expression.text()),
                        "Name the job's source here.");
            }
        }
        if (!selectors.isEmpty()
                && selectors.stream()
                        .allMatch(selector -> selector.get("objectType").isKnown()
                                && !selector.text("objectType").equals("Table"))) {
            findings.add(
                    Rule.DOUBTFUL_SELECTION,
                    mapping.at(),
                    "This mapping has no rule for Table, and the vendor does not say what that selects",
                    "Add one; for every table, a Regex of .*");
        }
    }

    private void checkOneIncludeEach(List<Node> selectors) {
        Set<String> levels = new HashSet<>();
        Set<String> reported = new HashSet<>();
        for (Node selector : selectors) {
            String level = selector.text("objectType");
            if (selector.text("action").equals("Include")
                    && !level.isEmpty()
                    && !levels.add(level)
                    && reported.add(level)) {
                findings.add(
                        Rule.DOUBTFUL_SELECTION,
                        selector.at(),
                        "This mapping has more than one Include for " + level
                                + ", and the vendor does not say how they combine",
                        "Give each its own mapping, or join them in one Regex such as a|b.");
            }
        }
    }

    private void checkRepeated(List<Node> mappings) {
        Map<Set<Node>, Node> seen = new HashMap<>();
        for (Node mapping : mappings) {
            List<Node> selectors = mapping.get(JobShape.SELECTORS).items();
            boolean readable = !selectors.isEmpty()
                    && selectors.stream()
                            .allMatch(selector -> selector.get("objectType").isKnown()
                                    && selector.get("expression").isKnown());
            Node first = readable ? seen.putIfAbsent(Set.copyOf(selectors), mapping) : null;
            if (first != null) {
                findings.add(
                        Rule.OVERLAPPING_MAPPINGS,
                        mapping.at(),
                        "This mapping selects the same tables as the one on line "
                                + first.at().line(),
                        "Merge the two.");
            }
        }
    }
}
