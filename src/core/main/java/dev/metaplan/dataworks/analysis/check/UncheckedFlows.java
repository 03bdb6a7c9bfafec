package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Gaps;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.Intake;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reports where a flow policy cannot be checked, once for each place in the files. */
final class UncheckedFlows {
    static final String OR_WAIVE = " Or waive this finding with a reason.";

    private final FlowGraph graph;
    private final Gaps gaps;
    private final Estate estate;
    private final Labels labels;
    private final Function<Address, Findings> about;
    private final Set<Map.Entry<Address, Position>> reported = new HashSet<>();

    UncheckedFlows(FlowGraph graph, Gaps gaps, Function<Address, Findings> about) {
        this.gaps = gaps;
        this.graph = graph;
        this.estate = graph.estate();
        this.labels = new Labels(estate);
        this.about = about;
    }

    /** How a finding about an arrival begins. */
    String arrival(FlowRule rule, Hop hop) {
        return "Data with " + rule.describe(labels.of(hop.origin())) + " reaches "
                + hop.edge().to().holder();
    }

    void report(Edge edge, Supplier<String> message, String hint) {
        report(edge.carrier(), edge.at(), message, hint);
    }

    void report(Address resource, Position at, Supplier<String> message, String hint) {
        if (reported.add(Map.entry(resource, at))) {
            about.apply(resource).add(Rule.UNCHECKED_FLOW, at, Wording.oneLine(message.get()), Wording.oneLine(hint));
        }
    }

    /** Free text may hold a value of the policy among other words. */
    void checkValues(FlowRule rule) {
        for (Mapping.Entry term : rule.terms()) {
            boolean isFree = labels.levels(term.key()).orElse(List.of()).isEmpty();
            Map<String, Optional<String>> meant = new HashMap<>();
            for (Resource resource : isFree ? labels.bearers() : List.<Resource>of()) {
                for (Node owner : Lists.concat(
                        List.of(resource.spec()),
                        resource.spec().get(Keys.COLUMNS).items())) {
                    Node value = owner.get(Keys.CUSTOM_ATTRIBUTES).get(term.key());
                    meant.computeIfAbsent(value.text(), text -> rule.resembled(term.key(), text))
                            .ifPresent(counted -> report(
                                    resource.address(),
                                    value.at(),
                                    () -> "The flow policy cannot tell whether " + quote(value.text()) + " counts as "
                                            + quote(counted),
                                    "Write one plain value, or list this one under columnsWith." + OR_WAIVE));
                }
            }
        }
    }

    /** Classified data arrives where no pattern forbids it. That proves little if the place may go by another name. */
    void checkDestinations(FlowRule rule, List<Hop> allowed) {
        List<String> idle = rule.idlePatterns(gaps.dataSources()).stream()
                .filter(DataSourcePattern::canMatch)
                .toList();
        Set<Edge> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Hop hop : rule.hasNever() ? allowed : List.<Hop>of()) {
            Edge edge = hop.edge();
            if (!seen.add(edge)) {
                continue;
            }
            Supplier<String> arrives = () -> arrival(rule, hop);
            edge.target().ifPresent(target -> checkDataSource(edge, target, idle, arrives));
            gaps.possibleDataSourcesAfter(edge).stream()
                    .filter(name -> rule.rulesOut(name)
                            && !gaps.dataSourcesAt(edge.from()).contains(name))
                    .forEach(name -> report(
                            edge,
                            () -> arrives.get() + ", which may also be behind " + quote(name),
                            "Declare that table, under a Database that lists all its data sources." + OR_WAIVE));
        }
    }

    private void checkDataSource(Edge edge, Edge.Target target, List<String> idle, Supplier<String> arrives) {
        if (target.dataSource().startsWith("(")) {
            report(
                    edge,
                    () -> arrives.get() + ". That names no data source, so no pattern under 'never' can match it",
                    edge.names().isPresent()
                            ? "Give the destination a dataSourceName, or use 'only' in the policy."
                            : "Write through a data source, or use 'only' in the policy." + OR_WAIVE);
        }
        String database =
                edge.to().database(estate).map(found -> found.address().name()).orElse("");
        for (String pattern : idle) {
            if (DataSourcePattern.mayMean(
                    pattern, target.dataSource(), List.of(target.type(), target.schema(), database))) {
                report(
                        edge,
                        () -> arrives.get() + ", and " + quote(pattern) + " under 'never' matches no data source",
                        "Did you mean " + quote(target.dataSource()) + " there?" + OR_WAIVE);
            }
        }
    }

    /** Wherever classified data is, something that the graph has no edge for may take it on. */
    void checkGaps(FlowRule rule, List<Asset> origins, List<Hop> hops) {
        Set<Asset> reached = new HashSet<>(origins);
        Set<List<Object>> carried = new HashSet<>();
        for (Hop hop : hops) {
            reached.add(hop.asset());
            carried.add(cargo(hop.edge().carrier(), hop.edge().at(), hop.origin()));
        }
        Predicate<Asset> followed = asset -> reached.contains(asset) || reached.contains(asset.whole());
        // Shards on one server often have a data source and a job each, all with the same selectors.
        BiPredicate<Gaps.Gap, Asset> isNews =
                (gap, origin) -> !gap.isRemote() || !carried.contains(cargo(gap.carrier(), gap.at(), origin));
        for (Asset origin : origins) {
            List<Gaps.Gap> found = gaps.at(origin, followed).stream()
                    .filter(gap -> isNews.test(gap, origin))
                    .toList();
            found.forEach(gap -> report(gap, rule, origin, origin, origin::address));
            if (found.isEmpty() && origin.resource(estate).isEmpty()) {
                checkAnnotation(origin);
            }
        }
        for (Hop hop : hops) {
            gaps.after(hop, followed).stream()
                    .filter(gap -> isNews.test(gap, hop.origin()))
                    .forEach(gap -> report(gap, rule, hop.origin(), hop.asset(), hop::told));
        }
        checkStarts(reached, followed);
    }

    /** Lineage from a column that its table lacks may be meant for one that has classified data, as after a rename. */
    private void checkStarts(Set<Asset> reached, Predicate<Asset> followed) {
        Set<String> holders = reached.stream().map(Asset::holder).collect(toSet());
        graph.edges()
                .filter(edge -> holders.contains(edge.from().holder())
                        && !edge.from().mayExistIn(estate)
                        && !followed.test(edge.from()))
                .forEach(edge -> report(
                        edge,
                        () -> edge.from().holder() + " has classified data and no column "
                                + quote(edge.from().column()) + ", so the flow policy cannot tell what this takes",
                        "Name a column that it has, or import the table again." + OR_WAIVE));
    }

    /** The same for one column of all shards, in one mapping. */
    private static List<Object> cargo(Address carrier, Position at, Asset origin) {
        return List.of(carrier, at, NumberedNames.skeleton(origin.label()), origin.column());
    }

    private void report(Gaps.Gap gap, FlowRule rule, Asset origin, Asset asset, Supplier<String> path) {
        report(
                gap.carrier(),
                gap.at(),
                () -> "This may take " + asset.holder() + (gap.via().isEmpty() ? "" : " as " + gap.via())
                        + ", which has data with " + rule.describe(labels.of(origin))
                        + ", and the files do not say whether it does: " + path.get(),
                remedy(asset, gap.via()) + OR_WAIVE);
    }

    private String remedy(Asset asset, String via) {
        List<Asset> tables = Stream.of(asset.holder(), via)
                .filter(holder -> !holder.isEmpty())
                .map(holder -> new Asset(holder, ""))
                .toList();
        List<Resource> databases = tables.stream()
                .flatMap(table -> table.database(estate).stream())
                .toList();
        boolean needsId = tables.stream()
                .anyMatch(table -> table.database(estate).isEmpty()
                        && NativeIds.parse(table.holder()).isPresent());
        if (databases.isEmpty()
                || (!needsId && via.isEmpty() && asset.resource(estate).isEmpty())) {
            return "Declare that table, under a Database that has its " + (needsId ? "native 'id' and its " : "")
                    + "data sources.";
        }
        Resource database = databases.stream()
                .filter(each -> new DatabaseSpec(each.spec()).dataSource().isAbsent())
                .findFirst()
                .orElse(databases.get(0));
        return needsId
                ? "Give " + database.address() + " its native 'id', and spell the id alike everywhere."
                : "List all the data sources of " + database.address()
                        + " under its 'dataSource', or [] if it has none, and select its tables by their declared names.";
    }

    /** An annotation that was meant for a declared table, and misses it, classifies nothing. */
    private void checkAnnotation(Asset origin) {
        for (Resource annotation : NativeIds.annotations(origin.holder(), estate)) {
            Position at = new TableSpec(annotation.spec()).id().at();
            gaps.twins(origin).stream()
                    .flatMap(twin -> twin.resource(estate).stream())
                    .filter(twin -> twin.external()
                            && NativeIds.of(twin.address(), estate).isEmpty())
                    .forEach(twin -> report(
                            annotation.address(),
                            at,
                            () -> "This may be " + twin.address()
                                    + ", but nothing says so, and the policy does not follow its classification",
                            "Give that table's Database its native 'id'."));
            // After a rename or a slip, its Database has the table under another name.
            origin.database(estate).stream()
                    .flatMap(database -> labels.assetsOf(database.address()).stream())
                    .filter(table -> new Asset(table.holder(), origin.column()).mayExistIn(estate)
                            && !graph.leaving(table).isEmpty())
                    .findFirst()
                    .ifPresent(table -> report(
                            annotation.address(),
                            at,
                            () -> "No such table is declared. If it is now " + table.holder()
                                    + " or another of that Database, the policy does not follow its classification",
                            "Correct the id, or import the table." + OR_WAIVE));
        }
    }

    /** Nothing is known of the classification of a table that is not declared. */
    void checkSources() {
        for (Intake intake : gaps.undeclared()) {
            String name = intake.undeclared().orElseThrow();
            report(
                    intake.carrier(),
                    intake.at(),
                    () -> "The tables that this takes from " + quote(intake.dataSource())
                            + (name.isEmpty() ? "" : " as " + quote(name))
                            + " are not declared, so the flow policy cannot be checked",
                    "Import them, under a Database that has this dataSource.");
        }
    }
}
