package dev.metaplan.dataworks.model.estate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Remembers values while they are in use, so that a process that loads again and again does not grow. Thread-safe. */
public final class Recent<K, V> {
    // A save with a mistake leaves much unused that the next save needs again.
    private static final int ROUNDS_KEPT = 2;

    private final Map<K, List<Kept<V>>> byKey;
    private int round;

    private static final class Kept<V> {
        private final V value;
        private int lastUse;

        Kept(V value, int lastUse) {
            this.value = value;
            this.lastUse = lastUse;
        }
    }

    private Recent(Map<K, List<Kept<V>>> byKey) {
        this.byKey = byKey;
    }

    public static <K, V> Recent<K, V> byEquality() {
        return new Recent<>(new HashMap<>());
    }

    /** For keys that hold trees: equal ones may stand in different places. */
    public static <K, V> Recent<K, V> byIdentity() {
        return new Recent<>(new IdentityHashMap<>());
    }

    /** The newest value under this key that fits. */
    public synchronized Optional<V> find(K key, Predicate<V> fits) {
        List<Kept<V>> candidates = byKey.getOrDefault(key, List.of());
        for (int i = candidates.size() - 1; i >= 0; i--) {
            Kept<V> kept = candidates.get(i);
            if (fits.test(kept.value)) {
                kept.lastUse = round;
                return Optional.of(kept.value);
            }
        }
        return Optional.empty();
    }

    public synchronized V keep(K key, V value) {
        byKey.computeIfAbsent(key, any -> new ArrayList<>(1)).add(new Kept<>(value, round));
        return value;
    }

    /** For a key that has only one value. Other threads do not wait while it is made. */
    public V get(K key, Function<K, V> make) {
        Optional<V> known = find(key, any -> true);
        return known.isPresent() ? known.get() : keep(key, make.apply(key));
    }

    public synchronized List<V> values() {
        return byKey.values().stream()
                .flatMap(List::stream)
                .map(kept -> kept.value)
                .toList();
    }

    /** Forgets what the last rounds did not use. */
    public synchronized void endRound() {
        round++;
        byKey.values()
                .removeIf(values -> values.removeIf(kept -> kept.lastUse < round - ROUNDS_KEPT) && values.isEmpty());
    }
}
