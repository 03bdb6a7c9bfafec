package dev.metaplan.dataworks.analysis.settings;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.analysis.check.EstateCheck;
import dev.metaplan.dataworks.analysis.check.FlowPolicy;
import dev.metaplan.dataworks.analysis.check.NamingConventions;
import dev.metaplan.dataworks.analysis.check.PolicyTerms;
import dev.metaplan.dataworks.analysis.check.RequiredMetadata;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.UserRegex;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Choice;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A team's own rules, from the project file.
 *
 * @param inherited those of its dependencies, whose requirements and flow policy hold here too
 */
public record Conventions(Node declared, List<Node> inherited) {
    public static final Conventions NONE = new Conventions(Scalar.ABSENT, List.of());

    private static final String OFF = "off";
    private static final List<Rule> OF_POLICY =
            List.of(Rule.FORBIDDEN_FLOW, Rule.UNCHECKED_FLOW, Rule.REQUIRED_COMMENT, Rule.REQUIRED_CUSTOM_ATTRIBUTE);

    private static final Struct WAIVER = Struct.of(
            Field.required("rule", Text.ANY, "The rule's name."),
            Field.required(
                    "address",
                    Text.ANY,
                    "An address or a pattern. Use ** for a finding that has no address, such as one about a whole file."),
            Field.required("reason", Text.ANY, "Why the finding is acceptable there."));

    static final Struct SHAPE = Struct.of(
            Field.flag("failOnWarnings", false, "Fails the build on warnings too."),
            Field.of(
                    "severity",
                    new MapOf(Choice.of("error", "warning", "info", OFF)),
                    "Another severity for a rule, by its name."),
            Field.of("require", ListOf.ordered(RequiredMetadata.SHAPE), "What resources must have."),
            Field.of("flows", ListOf.ordered(FlowRule.SHAPE), "Where classified columns may go."),
            Field.of("names", NamingConventions.SHAPE, "Name patterns, by kind. External resources are passed over."),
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
            if (!waiver.text("reason").isEmpty() && waiver.text("reason").isBlank()) {
                findings.add(
                        Rule.MISSING_KEY,
                        waiver.get("reason").at(),
                        "A waiver needs a 'reason'",
                        "Say why the finding is acceptable there.");
            }
        }
        for (Node requirement : declared.get("require").items()) {
            requirement
                    .get(RequiredMetadata.ADDRESSES)
                    .items()
                    .forEach(pattern -> ProjectFile.checkPattern(pattern, findings));
            if (requirement.get(Keys.COLUMNS).isKnown()) {
                UserRegex.compile(requirement.get(Keys.COLUMNS), findings);
            }
        }
        declared.get("flows").items().forEach(rule -> new FlowRule(rule).check(findings));
        declared.get("names").entries().forEach(entry -> UserRegex.compile(entry.value(), findings));
        return new Conventions(declared, List.of());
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

    public Conventions inheriting(List<Node> others) {
        return new Conventions(declared, others);
    }

    private List<Node> all(String key) {
        return Stream.concat(Stream.of(declared), inherited.stream())
                .flatMap(conventions -> conventions.get(key).items().stream())
                .toList();
    }

    public boolean failsOnWarnings() {
        return declared.get("failOnWarnings").isTrue();
    }

    /** The checks that the team has asked for. */
    public List<EstateCheck> checks() {
        return List.of(new NamingConventions(declared.get("names")), requirements(), new FlowPolicy(flows()));
    }

    private RequiredMetadata requirements() {
        return new RequiredMetadata(Sequence.of(all("require")));
    }

    public List<FlowRule> flows() {
        return all("flows").stream()
                .filter(Node::isKnown)
                .distinct()
                .map(FlowRule::new)
                .toList();
    }

    public void checkTerms(Collection<Estate> estates, Findings findings) {
        Conventions own = inheriting(List.of());
        new PolicyTerms(estates, findings).check(own.flows(), own.requirements(), flows());
    }

    /** Tells an editor of the custom attributes that these name. */
    public void mention(Estate estate, Mentions mentions) {
        var labels = new Labels(estate);
        requirements()
                .checkedAttributes()
                .forEach(name -> labels.mention(name, Option.Sort.VALUE, List.of(), mentions));
        flows().stream()
                .flatMap(rule -> rule.terms().stream())
                .forEach(term -> labels.mention(
                        term.keyAsValue(), Option.Sort.KEY, term.value().items(), mentions));
    }

    /** How these ask for less than the earlier ones, in sentences. */
    public List<String> weakerThan(Conventions earlier) {
        Set<String> demands = requirements().demands();
        Stream<String> required = earlier.requirements().demands().stream()
                .filter(demand -> !demands.contains(demand))
                .map(demand -> "it no longer requires " + demand);
        Stream<String> flows = earlier.flows().stream()
                .filter(old -> flows().stream().noneMatch(rule -> rule.isAsStrictAs(old)))
                .map(old -> "the flow policy " + quote(old.toString()) + " is removed or forbids less");
        Stream<String> masked = flows().stream()
                .flatMap(rule -> rule.masks().stream()
                        .filter(mask ->
                                earlier.flows().stream().anyMatch(old -> rule.isAsStrictAs(old) && !old.hides(mask))))
                .distinct()
                .map(mask -> "a value no longer counts after the function " + quote(mask));
        Stream<String> graded = OF_POLICY.stream()
                .filter(rule -> gravity(rule) < earlier.gravity(rule))
                .map(rule -> quote(rule.id()) + (gravity(rule) == 0 ? " is off" : " no longer fails the build"));
        Stream<String> waived = inheriting(List.of()).waivers().stream()
                .filter(waiver -> isOfOneOf(OF_POLICY, waiver))
                .filter(waiver -> earlier.waivers().stream()
                        .noneMatch(old -> old.asMapping()
                                .without("reason")
                                .equals(waiver.asMapping().without("reason"))))
                .map(waiver -> quote(waiver.text("rule")) + " is waived for " + quote(waiver.text("address")));
        return Stream.of(flows, masked, required, graded, waived)
                .flatMap(sentences -> sentences)
                .toList();
    }

    /** 2 if a finding of the rule fails the build, 1 if it is only shown, and 0 if the rule is off. */
    private int gravity(Rule rule) {
        String severity = declared.get("severity")
                .get(rule.id())
                .or(Scalar.of(Wording.word(rule.severity())))
                .text();
        return severity.equals(OFF)
                ? 0
                : severity.equals("error") || (severity.equals("warning") && failsOnWarnings()) ? 2 : 1;
    }

    /** Those that let a finding of the flow policy pass, or code that is not read. */
    public List<Node> waiversOfFlows() {
        List<Rule> rules = List.of(
                Rule.FORBIDDEN_FLOW, Rule.UNCHECKED_FLOW, Rule.UNREAD_SQL, Rule.MISSING_TABLE, Rule.MISSING_COLUMN);
        return waivers().stream().filter(waiver -> isOfOneOf(rules, waiver)).toList();
    }

    public boolean hasWaiverOf(Rule rule) {
        return waivers().stream().anyMatch(waiver -> isOfOneOf(List.of(rule), waiver));
    }

    private static boolean isOfOneOf(List<Rule> rules, Node waiver) {
        return rules.stream().anyMatch(rule -> rule.id().equals(waiver.text("rule")));
    }

    private List<Node> waivers() {
        return all("waive").stream()
                .filter(waiver -> Rule.withId(waiver.text("rule"))
                                .filter(rule -> !rule.isFixed())
                                .isPresent()
                        && waiver.get("address").isKnown())
                .toList();
    }

    /** Whether a finding stands, because no waiver covers it. */
    public Predicate<Finding> stands() {
        Map<String, List<Node>> byRule = waivers().stream().collect(groupingBy(waiver -> waiver.text("rule")));
        return finding -> byRule.getOrDefault(finding.rule().id(), List.of()).stream()
                .noneMatch(waiver -> waives(waiver, finding));
    }

    /** The predicate takes the address of a waiver that may be for a consumer. */
    public List<Finding> unusedWaivers(List<Finding> found, Predicate<AddressPattern> isForOthers) {
        var unused = new Findings();
        inheriting(List.of()).waivers().stream()
                .filter(waiver -> !isForOthers.test(new AddressPattern(waiver.text("address"))))
                .filter(waiver -> found.stream().noneMatch(finding -> waives(waiver, finding)))
                .forEach(waiver -> unused.add(
                        Rule.UNUSED_WAIVER,
                        waiver.at(),
                        "This waiver of " + quote(waiver.text("rule")) + " matches no finding",
                        "Remove it."));
        return unused.list();
    }

    /** The finding with the severity that the team gives its rule; empty if the rule is off. */
    public Optional<Finding> graded(Finding finding) {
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
        return waives(waiver, finding.rule(), Objects.requireNonNullElse(finding.address(), ""), finding.at());
    }

    /** That of another module holds in its own files alone, where its tasks have no module in their addresses. */
    public static boolean waives(Node waiver, Rule rule, String address, Position at) {
        String module = waiver.at().module();
        return waiver.text("rule").equals(rule.id())
                && (module.isEmpty() || module.equals(at.module()))
                && new AddressPattern(waiver.text("address"))
                        .matches(module.isEmpty() ? address : address.replace("/" + module + "/", "/"));
    }
}
