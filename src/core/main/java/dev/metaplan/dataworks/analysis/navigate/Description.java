package dev.metaplan.dataworks.analysis.navigate;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Spread;
import dev.metaplan.dataworks.analysis.load.DocumentMentions;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Mention;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What there is to say about the name at the cursor.
 *
 * @param lines plain text, with secrets hidden
 */
public record Description(Position at, List<String> lines) {
    private static final int MOST_NAMED = 5;
    private static final int MOST_SOURCES_FOLLOWED = 20;
    private static final int LONGEST_LINE = 1000;

    public static Optional<Description> at(Position cursor, Names names) {
        List<Mention> here = names.at(cursor);
        List<String> lines = new ArrayList<>();
        List<Asset> itself = assets(here, false).toList();
        for (Asset asset : itself.stream().limit(MOST_NAMED).toList()) {
            lines.addAll(lines.isEmpty() ? List.of() : List.of(""));
            describe(asset, names, lines);
        }
        add(lines, "And ", itself.size() > MOST_NAMED ? (itself.size() - MOST_NAMED) + " more" : "");
        add(lines, "Computed from ", some(assets(here, true).map(Description::label)));
        if (here.stream().anyMatch(mention -> mention.target() instanceof Mention.Placed)) {
            for (DocumentMentions.Variable variable : names.documents().variables()) {
                Mapping.Entry entry = variable.entry();
                if (here.stream().anyMatch(mention -> mention.target().equals(new Mention.Placed(entry.at())))) {
                    lines.add((variable.environment().isEmpty() ? "By default" : "In " + variable.environment()) + ": "
                            + Json.write(Hidden.secretsIn(entry.key(), entry.value())));
                }
            }
        }
        lines.replaceAll(line -> Wording.oneLine(Wording.shorten(SecretText.masked(line), LONGEST_LINE)));
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(new Description(here.get(0).at(), List.copyOf(lines)));
    }

    private static Stream<Asset> assets(List<Mention> mentions, boolean computed) {
        return mentions.stream()
                .filter(mention -> (mention.role() == Mention.Role.COMPUTED) == computed)
                .flatMap(mention -> Names.asset(mention).stream())
                // A temporary table is known only while its task is read.
                .filter(asset -> asset.asLeaf().isPresent()
                        || Kinds.prefixes()
                                .contains(Address.parse(asset.holder()).prefix()))
                .distinct();
    }

    private static void describe(Asset asset, Names names, List<String> lines) {
        Estate estate = names.estateOf(asset);
        var labels = new Labels(estate);
        List<Node> owners = labels.owners(asset);
        Optional<String> type =
                asset.isWhole() ? Optional.empty() : texts(owners, Keys.TYPE).findFirst();
        lines.add(label(asset) + type.map(": "::concat).orElse(""));
        Stream.of(Keys.DISPLAY_NAME, Keys.COMMENT, Keys.DESCRIPTION)
                .flatMap(key -> texts(owners, key))
                .distinct()
                .flatMap(text -> SecretText.masked(text).lines().limit(MOST_NAMED))
                .forEach(lines::add);
        Map<String, Set<String>> values = new TreeMap<>();
        labels.of(asset)
                .forEach((name, all) -> values.put(
                        name,
                        all.stream()
                                .map(value -> SecretText.masked(name, value))
                                .collect(Collectors.toCollection(TreeSet::new))));
        add(lines, "Custom attributes: ", Labels.describe(values));
        labels.declassified(asset)
                .forEach(entry -> lines.add(
                        "Declassifies " + entry.key() + ": " + entry.value().text()));
        FlowGraph graph = names.graph(estate);
        List<Hop> up = graph.upstream(List.of(asset));
        if (!asset.isWhole()) {
            inherited(asset, up, graph, names.project().settings().conventions().flows())
                    .forEach(lines::add);
        }
        Stream<String> sources = up.stream()
                .filter(hop -> hop.previous() == null && hop.edge().how().carriesData())
                .map(hop -> label(asset.isWhole() ? hop.asset().whole() : hop.asset()) + " ("
                        + hop.edge().carrier().name() + ")");
        add(lines, "Comes from ", some(sources));
        if (!asset.isWhole() || Kinds.has(Address.parse(asset.holder()), Capability.HOLDS_LINEAGE)) {
            lines.add(dependants(graph.downstream(List.of(asset))));
        }
    }

    private static Stream<String> texts(List<Node> owners, String key) {
        return owners.stream().map(owner -> owner.text(key)).filter(text -> !text.isEmpty());
    }

    /** The classifications that reach a column from others, as the flow policy follows them. */
    private static Stream<String> inherited(Asset column, List<Hop> up, FlowGraph graph, List<FlowRule> policy) {
        var labels = new Labels(graph.estate());
        Predicate<String> inPolicy = name -> policy.stream().anyMatch(rule -> rule.names(name));
        record Label(Asset source, String name, Set<String> values) {}
        Predicate<Label> arrives = label ->
                Spread.of(graph, List.of(label.source()), Set.of(label.name()), FlowRule.masksOf(label.name(), policy))
                        .stream()
                        .anyMatch(
                                hop -> hop.asset().equals(column) || hop.asset().equals(column.whole()));
        return up.stream()
                .filter(hop -> hop.edge().how().carriesData())
                .map(Hop::asset)
                .distinct()
                .filter(source -> !source.equals(column))
                .flatMap(source -> labels.of(source).entrySet().stream()
                        .map(label -> new Label(source, label.getKey(), label.getValue())))
                .filter(label -> inPolicy.test(label.name())
                        || (!label.source().isWhole()
                                && labels.own(label.source()).containsKey(label.name())))
                .limit(MOST_SOURCES_FOLLOWED)
                .filter(arrives)
                .limit(MOST_NAMED)
                .map(label -> "Inherits " + label.name() + " "
                        + SecretText.masked(label.name(), String.join(" and ", label.values())) + " from "
                        + label(label.source()));
    }

    private static String dependants(List<Hop> down) {
        List<Asset> filled = down.stream()
                .filter(hop -> hop.edge().how() != How.READ)
                .map(Hop::asset)
                .distinct()
                .toList();
        long steps = down.stream()
                .map(hop -> hop.edge().carrier())
                .distinct()
                .filter(carrier -> Kinds.has(carrier, Capability.MOVES_DATA))
                .count();
        long columns = filled.stream().filter(asset -> !asset.isWhole()).count();
        long tables = filled.stream().map(Asset::holder).distinct().count();
        return down.isEmpty()
                ? "Nothing depends on it"
                : "Downstream: " + Wording.count(columns, "column") + ", " + Wording.count(tables, "table") + ", "
                        + steps + (steps == 1 ? " job or task" : " jobs or tasks");
    }

    private static String label(Asset asset) {
        return asset.label() + (asset.isWhole() ? "" : "." + asset.column());
    }

    private static String some(Stream<String> names) {
        return Wording.some(names.distinct().toList(), MOST_NAMED);
    }

    private static void add(List<String> lines, String heading, String text) {
        if (!text.isEmpty()) {
            lines.add(heading + text);
        }
    }
}
