package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Joins the flows into a table that is only a step on the way with those out of it. */
public final class Folding {
    private final Map<String, Map<String, List<Flow>>> arriving;
    private final Predicate<String> isStep;
    private final long most;
    private long work;

    private Folding(Map<String, Map<String, List<Flow>>> arriving, Predicate<String> isStep, long most) {
        this.arriving = arriving;
        this.isStep = isStep;
        this.most = most;
    }

    /** A joined flow has the place of its last part. The limit is on the flows that are looked at. */
    public static List<Flow> of(List<Flow> flows, Predicate<String> isStep, long most) {
        Map<String, Map<String, List<Flow>>> arriving = flows.stream()
                .filter(flow -> isStep.test(flow.table()))
                .collect(groupingBy(Flow::table, groupingBy(Flow::column, LinkedHashMap::new, toList())));
        var folding = new Folding(arriving, isStep, most);
        List<Flow> folded = new ArrayList<>();
        flows.stream().filter(flow -> !isStep.test(flow.table())).forEach(flow -> folding.follow(flow, folded));
        return folded;
    }

    private void follow(Flow last, List<Flow> folded) {
        Set<Flow> seen = new HashSet<>();
        for (Deque<Flow> open = new ArrayDeque<>(List.of(last)); !open.isEmpty(); ) {
            Flow flow = open.poll();
            if (!isStep.test(flow.from().table())) {
                folded.add(flow);
                continue;
            }
            for (Flow earlier : into(flow.from())) {
                if (++work > most) {
                    throw new Unreadable.PastLimit("it has more flows of columns than the limit of " + most);
                }
                Flow joined = joined(earlier.from(), flow);
                if (seen.add(joined)) {
                    open.add(joined);
                }
            }
        }
    }

    private List<Flow> into(Provenance step) {
        Map<String, List<Flow>> byColumn = arriving.getOrDefault(step.table(), Map.of());
        return (step.column().isEmpty()
                        ? byColumn.values().stream()
                        : Stream.of(step.column(), "").map(column -> byColumn.getOrDefault(column, List.of())))
                .flatMap(List::stream)
                .toList();
    }

    private static Flow joined(Provenance earlier, Flow later) {
        How how = earlier.how().carriesData() || later.from().how() == How.READ
                ? earlier.how().then(later.from().how())
                : earlier.how();
        Set<String> masks = how.carriesData()
                ? Set.copyOf(Lists.concat(earlier.masks(), later.from().masks()))
                : Set.of();
        var origin = new Provenance(earlier.table(), earlier.column(), how, masks);
        return new Flow(origin, later.table(), how.carriesData() ? later.column() : "", later.at());
    }
}
