package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.oneOf;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A policy that names an unknown attribute or value would pass everything, and so would a classification that is misspelt. */
public final class PolicyTerms {
    private final Collection<Estate> estates;
    private final Findings findings;
    private final Map<String, List<String>> definitions = new TreeMap<>();

    /** An attribute is known if any environment declares it. */
    public PolicyTerms(Collection<Estate> estates, Findings findings) {
        this.estates = estates;
        this.findings = findings;
        for (Estate estate : estates) {
            var labels = new Labels(estate);
            labels.attributes()
                    .forEach(name ->
                            definitions.putIfAbsent(name, labels.levels(name).orElseThrow()));
        }
    }

    /** The inherited rules have been checked where they are declared, but the values that they name must be spelt right here too. */
    public void check(List<FlowRule> rules, RequiredMetadata requirements, List<FlowRule> withInherited) {
        requirements.checkedAttributes().forEach(this::checkName);
        Set<String> named = new TreeSet<>();
        for (Mapping.Entry term :
                rules.stream().flatMap(rule -> rule.terms().stream()).toList()) {
            named.add(term.key());
            checkName(term.keyAsValue());
            term.value().items().forEach(value -> checkValue(term.key(), value));
        }
        rules.forEach(rule -> rule.patterns().forEach(this::checkPattern));
        withInherited.forEach(rule -> named.addAll(rule.attributes()));
        if (!named.isEmpty()) {
            // Managed resources are checked as they are linked, and one may be external in other environments.
            Set<Node> checked = Collections.newSetFromMap(new IdentityHashMap<>());
            List<Resource> bearers = estates.stream()
                    .flatMap(estate -> new Labels(estate).bearers().stream())
                    .toList();
            bearers.stream()
                    .filter(bearer -> !bearer.external() || Kinds.has(bearer.address(), Capability.OVERLAY))
                    .forEach(bearer -> checked.add(bearer.spec()));
            bearers.stream()
                    .filter(bearer -> checked.add(bearer.spec()))
                    .flatMap(bearer -> new ResourceSpec(bearer.spec()).allCustomValues())
                    .forEach(label -> checkLabel(label, named));
        }
    }

    private void checkLabel(Mapping.Entry label, Set<String> named) {
        if (named.contains(label.key())) {
            checkValue(label.key(), label.value());
        } else if (!definitions.containsKey(label.key())
                && Wording.nearest(Ids.attributeName(label.key()), named).isPresent()) {
            checkName(label.keyAsValue());
        }
    }

    private void checkName(Node name) {
        if (name.isKnown()
                && !definitions.containsKey(name.text())
                && estates.stream().noneMatch(estate -> estate.mayDeclare(name.text()))) {
            findings.add(
                    Rule.UNKNOWN_POLICY_TERM,
                    name.at(),
                    "No custom attribute " + quote(name.text()) + " is declared, so the policy cannot apply",
                    Wording.suggest(
                            name.text(),
                            definitions.keySet(),
                            "Declare it, with external: true if someone else keeps it."));
        }
    }

    private void checkValue(String attribute, Node value) {
        List<String> allowed = definitions.getOrDefault(attribute, List.of());
        if (!value.text().isEmpty() && !allowed.isEmpty() && !allowed.contains(value.text())) {
            findings.add(
                    Rule.UNKNOWN_POLICY_TERM,
                    value.at(),
                    quote(value.text()) + " is not one of the values of " + quote(attribute)
                            + ", so the policy cannot apply",
                    oneOf(value.text(), allowed));
        }
    }

    /** A pattern that is misspelt would forbid nothing. One for the tables of a declared database can wait for them. */
    private void checkAddress(Node typed) {
        String text = typed.text().toLowerCase(Locale.ROOT);
        var pattern = new AddressPattern(text);
        var database = new AddressPattern(text.replaceFirst("^(?:table|column)((?:/[^/]+){1,3}).*", "database$1"));
        List<String> databases = estates.stream()
                .flatMap(estate -> Kinds.all(estate, Capability.HOLDS_TABLES).stream())
                .map(found -> found.address().folded())
                .toList();
        boolean waits = text.endsWith("*")
                && text.split("/", -1).length > 4
                && databases.stream().anyMatch(database::matches);
        if (!waits && estates.stream().noneMatch(estate -> matchesIn(estate, pattern))) {
            findings.add(
                    Rule.UNCHECKED_FLOW,
                    typed.at(),
                    quote(typed.text())
                            + " can match no data source and matches no address, so the policy cannot apply",
                    Wording.suggest(
                            text,
                            databases.stream()
                                    .map(address -> address.replaceFirst("^database", "table") + "/**")
                                    .toList(),
                            "Write it like table/maxcompute/main/ads/**, and declare that Database."));
        }
    }

    private static boolean matchesIn(Estate estate, AddressPattern pattern) {
        // Data arrives below a data source's address, and never at it.
        return estate.all().stream()
                        .map(Resource::address)
                        .anyMatch(address ->
                                !Kinds.has(address, Capability.OPTIONAL) && pattern.matches(address.folded()))
                || Stream.concat(new FlowGraph(estate).ends(), new Labels(estate).allColumns())
                        .flatMap(asset -> Stream.of(asset.holder(), asset.address()))
                        .anyMatch(address -> pattern.matches(address.toLowerCase(Locale.ROOT)));
    }

    private void checkPattern(Node pattern) {
        if (FlowRule.isAddress(pattern.text())) {
            checkAddress(pattern);
        } else if (pattern.isKnown() && !DataSourcePattern.canMatch(pattern.text())) {
            findings.add(
                    Rule.UNCHECKED_FLOW,
                    pattern.at(),
                    quote(pattern.text()) + " can match no data source, so the policy cannot apply",
                    "Write one name to an item. It has letters, digits and _, and * stands for any of them.");
        }
    }
}
