package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Gaps;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges the arrivals of the data that one entry of the policy covers. Not thread-safe. */
final class Verdicts {
    private final FlowRule rule;
    private final Gaps gaps;
    private final Estate estate;
    private final IdentityHashMap<Edge, Optional<String>> byDataSource = new IdentityHashMap<>();

    Verdicts(FlowRule rule, Gaps gaps, Estate estate) {
        this.rule = rule;
        this.gaps = gaps;
        this.estate = estate;
    }

    /** The data source or the address that it may not reach. */
    Optional<String> forbidden(Hop hop) {
        Edge edge = hop.edge();
        if (!rule.hasAddresses()) {
            return byDataSource.computeIfAbsent(edge, any -> dataSource(edge));
        }
        List<String> place = addresses(hop.asset());
        Optional<String> named = rule.rulesOut(place, addresses(hop.start()));
        if (named.isPresent() || !rule.listsAddresses()) {
            return named.or(() -> byDataSource.computeIfAbsent(edge, any -> dataSource(edge)));
        }
        Set<String> after = gaps.dataSourcesAt(edge.to());
        List<String> dataSources =
                edge.target().map(target -> List.of(target.dataSource())).orElseGet(() -> List.copyOf(after));
        return Stream.concat(dataSources.stream(), after.stream())
                .filter(name ->
                        rule.rulesOut(name) && !gaps.dataSourcesAt(edge.from()).contains(name))
                .findFirst()
                .or(() -> Optional.of(hop.asset().holder())
                        .filter(any -> !rule.allows(place) && !rule.allows(dataSources)));
    }

    /** What goes into a whole table may be in any of its columns. */
    private List<String> addresses(Asset asset) {
        List<String> all = new ArrayList<>(List.of(asset.holder()));
        asset.database(estate)
                .map(Resource::address)
                .or(asset::databaseAddress)
                .ifPresent(database -> all.add(database.toString()));
        List<Asset> columns =
                asset.isWhole() && !rule.listsAddresses() ? new Labels(estate).columns(asset) : List.of(asset);
        columns.forEach(column -> all.add(column.address()));
        return all;
    }

    /** A table is behind every data source of its Database. */
    private Optional<String> dataSource(Edge edge) {
        Set<String> before = gaps.dataSourcesAt(edge.from());
        Set<String> after = gaps.dataSourcesAt(edge.to());
        Optional<String> named = edge.target().isPresent()
                ? edge.target().map(Edge.Target::dataSource).filter(rule::forbids)
                : after.stream()
                        .findFirst()
                        .filter(any -> Collections.disjoint(before, after)
                                && after.stream().allMatch(rule::forbids));
        return named.or(() -> after.stream()
                .filter(name -> rule.rulesOut(name) && !before.contains(name))
                .findFirst());
    }
}
