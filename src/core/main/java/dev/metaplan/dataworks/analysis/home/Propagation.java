package dev.metaplan.dataworks.analysis.home;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Spread;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the columns of an estate lack, of the comments and classifications that are known upstream. */
public final class Propagation {
    private final Estate estate;
    private final Labels labels;
    private final FlowGraph graph;

    /** A value for a column that has none, with a column that it comes from. */
    public record Gift(Asset column, Slot slot, String text, Asset origin) {}

    public Propagation(Estate estate) {
        this.estate = estate;
        this.labels = new Labels(estate);
        this.graph = new FlowGraph(estate);
    }

    /** For each column that is only ever an unchanged copy, of sources that all have the same comment. */
    public List<Gift> comments() {
        List<Edge> edges = graph.edges()
                .filter(edge -> edge.how().carriesData())
                .flatMap(edge -> edge.byColumn(estate))
                .filter(edge -> !edge.to().isWhole())
                .toList();
        Set<Asset> filled = edges.stream().map(edge -> edge.to().folded()).collect(toSet());
        Map<Asset, String> known = new HashMap<>();
        Function<Asset, String> comment = asset -> known.computeIfAbsent(asset, this::commentOf);
        var arrivals = new Arrivals(List.of());
        for (Edge edge : edges.stream()
                .filter(edge -> comment.apply(edge.to()).isEmpty())
                .toList()) {
            Asset from = edge.from();
            if (edge.how() != How.IDENTITY || from.isWhole()) {
                arrivals.offer(edge.to(), new Arrivals.Value(Arrivals.MIXED, from));
            } else if (comment.apply(from).isEmpty() && filled.contains(from.folded())) {
                arrivals.link(from, edge.to());
            } else {
                // A source with no comment may mean anything, so it agrees with no other.
                arrivals.offer(
                        edge.to(),
                        new Arrivals.Value(comment.apply(from).isEmpty() ? Arrivals.MIXED : comment.apply(from), from));
            }
        }
        return arrivals.settle().stream()
                .filter(arrival -> !arrival.getValue().text().equals(Arrivals.MIXED))
                .flatMap(arrival -> gift(arrival.getKey(), Slot.COMMENT, arrival.getValue()).stream())
                .toList();
    }

    /** Empty if it has none. */
    public String commentOf(Asset asset) {
        return Home.of(asset, Slot.COMMENT, estate)
                .map(Home::text)
                .filter(text -> !text.isBlank())
                .orElse("");
    }

    /**
     * For each column that the attribute reaches, and that has no value.
     *
     * @param masks patterns of the functions that end it
     * @param listed hears, in a sentence, of each place that is reached and keeps less than it should have
     */
    public List<Gift> values(String attribute, List<String> masks, Consumer<String> listed) {
        List<Asset> origins = labels.having(attribute).toList();
        var arrivals = new Arrivals(labels.levels(attribute).orElse(List.of()));
        Spread.of(graph, origins, Set.of(attribute), masks).forEach(hop -> arrivals.link(hop.start(), hop.asset()));
        for (Asset origin : origins) {
            inForce(origin, attribute).forEach(text -> arrivals.send(new Arrivals.Value(text, origin)));
        }
        List<Gift> gifts = new ArrayList<>();
        for (Map.Entry<Asset, Arrivals.Value> arrival : arrivals.settle()) {
            Asset asset = arrival.getKey();
            Arrivals.Value value = arrival.getValue();
            Set<String> inForce = inForce(asset, attribute);
            boolean isStep = asset.resource(estate).isEmpty()
                    && NativeIds.parse(asset.holder()).isEmpty();
            if (isStep
                    || Kinds.has(Address.parse(asset.holder()), Capability.MOVES_DATA)
                    || inForce.stream().anyMatch(text -> arrivals.covers(text, value.text()))) {
                continue;
            }
            boolean isMixed = value.text().equals(Arrivals.MIXED);
            // A value that a column only has from its table gives way to a higher one.
            boolean isFree = !labels.own(asset).containsKey(attribute)
                    && inForce.stream().allMatch(text -> arrivals.covers(value.text(), text));
            Optional<Gift> gift = isFree && !isMixed ? gift(asset, attribute, value) : Optional.empty();
            gift.ifPresent(gifts::add);
            if (gift.isEmpty()) {
                String has = inForce.isEmpty()
                        ? " gets no " + attribute
                        : " keeps " + Labels.describe(Map.of(attribute, inForce));
                String reaches = isMixed ? "several values reach it, one" : quote(value.text()) + " reaches it";
                String why = asset.isWhole() ? " The files do not say into which column." : " No file declares it.";
                listed.accept(asset.address() + has + ", though " + reaches + " from "
                        + value.origin().address() + "." + (isFree && !isMixed ? why : ""));
            }
        }
        return gifts;
    }

    private Set<String> inForce(Asset asset, String attribute) {
        return labels.of(asset).getOrDefault(attribute, Set.of());
    }

    /** Empty where no file can hold it. A value never adds a column to a table. */
    private Optional<Gift> gift(Asset column, String field, Arrivals.Value value) {
        return Home.of(column, field, estate)
                .map(Home::slot)
                .filter(slot -> !column.isWhole()
                        && (slot.isInAnnotation()
                                ? column.mayExistIn(estate)
                                : column.columns(estate).has(column.column())))
                .map(slot -> new Gift(column, slot, value.text(), value.origin()));
    }
}
