package dev.metaplan.dataworks.exchange.report;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers what a report tells together. */
final class Alike {
    private Alike() {}

    /** The items of each key, in the order in which the keys first come up. */
    static <T> Stream<List<T>> by(Collection<T> items, Function<T, ?> key) {
        Map<Object, List<T>> groups = items.stream().collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        return groups.values().stream();
    }
}
