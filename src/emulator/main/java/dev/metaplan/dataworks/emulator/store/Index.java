package dev.metaplan.dataworks.emulator.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The rows of a shelf in groups, each in order of creation. */
public final class Index<T extends Row> {
    private static final Comparator<Row> CREATION =
            Comparator.comparingLong(Row::createTime).thenComparing(Row::id);

    private final Function<T, Optional<String>> groupOf;
    private final Map<String, List<T>> groups = new HashMap<>();

    Index(Function<T, Optional<String>> groupOf) {
        this.groupOf = groupOf;
    }

    /** A view, so that a page of a large group is cheap. Copy it before writing to the shelf. */
    public List<T> get(String group) {
        return Collections.unmodifiableList(groups.getOrDefault(group, List.of()));
    }

    void add(T row) {
        groupOf.apply(row).ifPresent(group -> {
            List<T> rows = groups.computeIfAbsent(group, unused -> new ArrayList<>());
            rows.add(-Collections.binarySearch(rows, row, CREATION) - 1, row);
        });
    }

    void remove(T row) {
        groupOf.apply(row).ifPresent(group -> {
            List<T> rows = Objects.requireNonNull(groups.get(group));
            rows.remove(Collections.binarySearch(rows, row, CREATION));
            if (rows.isEmpty()) {
                groups.remove(group);
            }
        });
    }
}
