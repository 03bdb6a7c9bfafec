package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An entry under {@code conventions.flows}: where columns of some classification may go. */
public record FlowRule(Node declared) {
    private static final String COLUMNS_WITH = "columnsWith";
    private static final String NEVER = "never";
    private static final String ONLY = "only";
    private static final String MASKS = "masks";
    private static final String REASON = "reason";
    private static final Pattern SIGNS = Pattern.compile("[^\\p{L}\\p{N}]+");

    public static final Struct SHAPE = Struct.of(
            Field.required(
                    COLUMNS_WITH,
                    new MapOf(ListOf.set(Text.ANY)),
                    "Custom attributes, each with the values that count. A column must match all."),
            Field.of(
                    NEVER,
                    ListOf.set(Text.ANY),
                    "Patterns of the data sources, or with a slash of the addresses, that they may not reach."),
            Field.of(
                    ONLY,
                    ListOf.set(Text.ANY),
                    "Patterns of the only data sources or addresses that they may reach. An empty list allows none. With no address in it, only data that changes its data source is judged."),
            Field.of(
                    MASKS,
                    ListOf.set(Text.ANY),
                    "Patterns of the SQL functions after which a value no longer counts, such as sha2 or mask_*."),
            Field.of(REASON, Text.ANY, "Why. A finding repeats it."));

    /** Reports a rule that could forbid nothing. */
    public void check(Findings findings) {
        if (declared.isKnown()
                && declared.get(NEVER).isEmpty()
                && declared.get(ONLY).isAbsent()) {
            findings.add(
                    Rule.MISSING_KEY,
                    declared.at(),
                    "An entry under 'flows' needs 'never' or 'only'",
                    "List patterns of data source names, such as kafka_*.");
        }
        declared.get(MASKS).items().stream()
                .filter(mask ->
                        mask.isKnown() && !mask.text().matches("[\\p{L}\\p{N}_*]*[\\p{L}\\p{N}][\\p{L}\\p{N}_*]*"))
                .forEach(
                        mask -> findings.add(
                                Rule.INVALID_VALUE,
                                mask.at(),
                                quote(mask.text()) + " is not the name of a function",
                                "Write the name alone, with no project before it and no parentheses. A * stands for a part of it."));
        terms().stream()
                .filter(term -> term.value().isEmpty())
                .forEach(term -> findings.add(
                        Rule.MISSING_KEY,
                        term.at(),
                        quote(term.key()) + " has no values, so the policy would cover no column",
                        "List the values that count."));
    }

    /** Each attribute with its list of values. */
    public List<Mapping.Entry> terms() {
        return declared.get(COLUMNS_WITH).entries();
    }

    public boolean names(String attribute) {
        return declared.get(COLUMNS_WITH).get(attribute).isKnown();
    }

    private List<String> counted(String attribute) {
        return declared.get(COLUMNS_WITH).get(attribute).texts();
    }

    /** A value counts in any case, with spaces around it, and in full-width letters. */
    public boolean counts(String attribute, Set<String> values) {
        List<String> counted = counted(attribute);
        return counted.stream().anyMatch(values::contains)
                || values.stream()
                        .map(FlowRule::plain)
                        .anyMatch(value -> counted.stream().map(FlowRule::plain).anyMatch(value::equals));
    }

    /** The value that counts which this one has among other words or signs, as "P3, P4" and "P-4" have P4. */
    public Optional<String> resembled(String attribute, String value) {
        String text = plain(value);
        return counted(attribute).stream()
                .filter(counted -> !text.isEmpty() && !counts(attribute, Set.of(value)))
                .filter(counted -> SIGNS.matcher(text)
                                .replaceAll("")
                                .equals(SIGNS.matcher(plain(counted)).replaceAll(""))
                        || Pattern.compile("(?<![a-z0-9])" + Pattern.quote(plain(counted)) + "(?![a-z0-9])")
                                .matcher(text)
                                .find())
                .findFirst();
    }

    private static String plain(String value) {
        return Normalizer.normalize(value, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }

    /** Those of the values that it is about, in words. */
    public String describe(Map<String, Set<String>> labels) {
        Map<String, Set<String>> named = new TreeMap<>(labels);
        named.keySet().removeIf(attribute -> !names(attribute));
        return Labels.describe(named);
    }

    public boolean covers(Map<String, Set<String>> labels) {
        return !terms().isEmpty()
                && terms().stream().allMatch(term -> counts(term.key(), labels.getOrDefault(term.key(), Set.of())));
    }

    public boolean forbids(String dataSource) {
        return rulesOut(dataSource) || (hasOnly() && !matches(ONLY, dataSource));
    }

    /** Whether {@code never} names it. That also forbids a table that a job reaches through another data source. */
    public boolean rulesOut(String dataSource) {
        return matches(NEVER, dataSource);
    }

    public boolean hasNever() {
        return listed(NEVER).anyMatch(pattern -> !isAddress(pattern));
    }

    public boolean hasOnly() {
        return declared.get(ONLY).isKnown();
    }

    public static boolean isAddress(String pattern) {
        return pattern.contains("/");
    }

    public boolean hasAddresses() {
        return patterns().stream().anyMatch(pattern -> isAddress(pattern.text()));
    }

    /** Whether {@code only} judges each table, and not just where data leaves a data source. */
    public boolean listsAddresses() {
        return listed(ONLY).anyMatch(FlowRule::isAddress);
    }

    /** A place goes by several addresses: its own, its table's and its database's. */
    public boolean allows(List<String> place) {
        return place.stream().anyMatch(address -> matches(ONLY, address));
    }

    /** The first address of a place that {@code never} names, by a pattern that the place before it was not under. */
    public Optional<String> rulesOut(List<String> place, List<String> before) {
        return listed(NEVER)
                .filter(pattern -> isAddress(pattern) && before.stream().noneMatch(address -> fits(pattern, address)))
                .flatMap(pattern -> place.stream().filter(address -> fits(pattern, address)))
                .findFirst();
    }

    /** Such as {@code pii P3 or P4}. */
    public String subject() {
        return terms().stream()
                .map(term -> term.key() + " " + String.join(" or ", term.value().texts()))
                .collect(joining(" and "));
    }

    public Set<String> attributes() {
        return terms().stream().map(Mapping.Entry::key).collect(toCollection(LinkedHashSet::new));
    }

    /** Whether a function of this name, or each of this pattern, hides a value. */
    public boolean hides(String function) {
        return matches(MASKS, function);
    }

    private Stream<String> listed(String key) {
        return declared.get(key).texts().stream();
    }

    private boolean matches(String key, String dataSource) {
        return listed(key).anyMatch(pattern -> fits(pattern, dataSource));
    }

    private static boolean fits(String pattern, String dataSource) {
        return new AddressPattern(pattern.toLowerCase(Locale.ROOT)).matches(dataSource.toLowerCase(Locale.ROOT));
    }

    /** Those under {@code never} that match none of these data sources. */
    public List<String> idlePatterns(Set<String> dataSources) {
        return listed(NEVER)
                .filter(pattern -> !isAddress(pattern) && dataSources.stream().noneMatch(name -> fits(pattern, name)))
                .toList();
    }

    public List<Node> patterns() {
        return Stream.of(NEVER, ONLY)
                .flatMap(key -> declared.get(key).items().stream())
                .toList();
    }

    /** The patterns of the functions after which a value no longer counts, in lower case. */
    public List<String> masks() {
        return listed(MASKS).map(pattern -> pattern.toLowerCase(Locale.ROOT)).toList();
    }

    /** Those of all the rules that name an attribute. */
    public static List<String> masksOf(String attribute, List<FlowRule> rules) {
        return rules.stream()
                .filter(rule -> rule.names(attribute))
                .flatMap(rule -> rule.masks().stream())
                .toList();
    }

    public String reason() {
        return declared.text(REASON);
    }

    /** Whether it forbids all that the other does. A pattern is taken as a name there, so that a wider one covers it. */
    public boolean isAsStrictAs(FlowRule other) {
        return terms().stream()
                        .allMatch(term ->
                                other.names(term.key()) && counted(term.key()).containsAll(other.counted(term.key())))
                && other.listed(NEVER).allMatch(this::rulesOut)
                && (other.declared.get(ONLY).isAbsent()
                        || (hasOnly() && listed(ONLY).allMatch(pattern -> other.matches(ONLY, pattern))));
    }

    @Override
    public String toString() {
        return Json.write(declared.asMapping().without(REASON));
    }
}
