package dev.metaplan.dataworks.load;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.check.EstateCheck;
import dev.metaplan.dataworks.check.NamingConventions;
import dev.metaplan.dataworks.check.RequiredMetadata;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.UserRegex;
import dev.metaplan.dataworks.finding.Finding;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Severity;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.schema.Choice;
import dev.metaplan.dataworks.schema.Field;
import dev.metaplan.dataworks.schema.ListOf;
import dev.metaplan.dataworks.schema.MapOf;
import dev.metaplan.dataworks.schema.Struct;
import dev.metaplan.dataworks.schema.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A team's own rules, from the project file. */
public record Conventions(Node declared) {
    static final Conventions NONE = new Conventions(Scalar.ABSENT);

    private static final String OFF = "off";

    private static final Struct WAIVER = Struct.of(
            Field.required("rule", Text.ANY, "The rule's name."),
            Field.required("address", Text.ANY, "An address or a pattern."),
            Field.required("reason", Text.ANY, "Why the finding is acceptable there."));

    static final Struct SHAPE = Struct.of(
            Field.flag("failOnWarnings", false, "Fails the build on warnings too."),
            Field.of(
                    "severity",
                    new MapOf(Choice.of("error", "warning", "info", OFF)),
                    "Another severity for a rule, by its name."),
            Field.of("require", ListOf.ordered(RequiredMetadata.SHAPE), "What resources must have."),
            Field.of("names", NamingConventions.SHAPE, "Name patterns, by kind."),
            Field.of("waive", ListOf.ordered(WAIVER), "Findings to let pass."));

    static Conventions read(Node declared, Findings findings) {
        for (Mapping.Entry entry : declared.get("severity").entries()) {
            checkRule(entry.key(), entry.at(), entry.value().text().equals("error"), findings);
        }
        for (Node waiver : declared.get("waive").items()) {
            if (waiver.get("rule").isKnown()) {
                checkRule(waiver.text("rule"), waiver.get("rule").at(), false, findings);
            }
            ProjectFile.checkPattern(waiver.get("address"), findings);
        }
        declared.get("require")
                .items()
                .forEach(requirement -> requirement
                        .get(RequiredMetadata.ADDRESSES)
                        .items()
                        .forEach(pattern -> ProjectFile.checkPattern(pattern, findings)));
        declared.get("names").entries().forEach(entry -> UserRegex.compile(entry.value(), findings));
        return new Conventions(declared);
    }

    private static void checkRule(String id, Position at, boolean staysError, Findings findings) {
        Optional<Rule> rule = Rule.withId(id);
        if (rule.isEmpty()) {
            findings.add(
                    Rule.INVALID_VALUE,
                    at,
                    "There is no rule " + quote(id),
                    Wording.suggest(
                            id,
                            Arrays.stream(Rule.values()).map(Rule::id).toList(),
                            "Use the name that a finding ends with."));
        } else if (rule.get().isFixed() && !staysError) {
            findings.add(
                    Rule.INVALID_VALUE,
                    at,
                    quote(id) + " is always an error: what it reports cannot be deployed as written",
                    "Remove this entry, and mend what the rule reports.");
        }
    }

    public boolean failsOnWarnings() {
        return declared.get("failOnWarnings").isTrue();
    }

    /** The checks that the team has asked for. */
    List<EstateCheck> checks() {
        return List.of(new NamingConventions(declared.get("names")), new RequiredMetadata(declared.get("require")));
    }

    private List<Node> waivers() {
        return declared.get("waive").items().stream()
                .filter(waiver -> Rule.withId(waiver.text("rule"))
                                .filter(rule -> !rule.isFixed())
                                .isPresent()
                        && waiver.get("address").isKnown())
                .toList();
    }

    /** Whether a finding stands, because no waiver covers it. */
    Predicate<Finding> stands() {
        Map<String, List<Node>> byRule = waivers().stream().collect(groupingBy(waiver -> waiver.text("rule")));
        return finding -> byRule.getOrDefault(finding.rule().id(), List.of()).stream()
                .noneMatch(waiver -> waives(waiver, finding));
    }

    List<Finding> unusedWaivers(List<Finding> found) {
        var unused = new Findings();
        waivers().stream()
                .filter(waiver -> found.stream().noneMatch(finding -> waives(waiver, finding)))
                .forEach(waiver -> unused.add(
                        Rule.UNUSED_WAIVER,
                        waiver.at(),
                        "This waiver of " + quote(waiver.text("rule")) + " matches no finding",
                        "Remove it."));
        return unused.list();
    }

    /** The finding with the severity that the team gives its rule; empty if the rule is off. */
    Optional<Finding> graded(Finding finding) {
        String severity = finding.rule().isFixed()
                ? ""
                : declared.get("severity").text(finding.rule().id());
        return severity.equals(OFF)
                ? Optional.empty()
                : Optional.of(
                        severity.isEmpty()
                                ? finding
                                : finding.withSeverity(Severity.valueOf(severity.toUpperCase(Locale.ROOT))));
    }

    private static boolean waives(Node waiver, Finding finding) {
        return waiver.text("rule").equals(finding.rule().id())
                && new AddressPattern(waiver.text("address"))
                        .matches(Objects.requireNonNullElse(finding.address(), ""));
    }
}
