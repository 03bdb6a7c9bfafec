package dev.metaplan.dataworks.model.estate;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What was worked out from an estate, with the look-ups that it took. It holds wherever these give the same answers. */
final class Derived {
    private final Object work;
    private final Object value;
    private final List<Lookup> lookups;
    // A number, so that no old estate is kept alive.
    private long heldIn;

    record Lookup(Function<Estate, ?> question, Object answer) {}

    Derived(Object work, Object value, List<Lookup> lookups, Estate from) {
        this.heldIn = from.serial();
        this.work = work;
        this.value = value;
        this.lookups = List.copyOf(lookups);
    }

    Object value() {
        return value;
    }

    boolean holds(Object sameWork, Estate estate) {
        if (!work.equals(sameWork)) {
            return false;
        } else if (heldIn == estate.serial()) {
            return true;
        }
        for (Lookup lookup : lookups) {
            if (!same(lookup.answer(), lookup.question().apply(estate))) {
                return false;
            }
        }
        heldIn = estate.serial();
        return true;
    }

    /** Equal specs are not enough: a finding points at where its value stands. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean same(@Nullable Object one, @Nullable Object other) {
        if (one == other) {
            return true;
        } else if (one instanceof Resource first && other instanceof Resource second) {
            return first.isIdenticalTo(second);
        } else if (one instanceof Optional<?> first && other instanceof Optional<?> second) {
            return same(first.orElse(null), second.orElse(null));
        } else if (one instanceof List<?> first && other instanceof List<?> second) {
            boolean same = first.size() == second.size();
            for (int i = 0; same && i < first.size(); i++) {
                same = same(first.get(i), second.get(i));
            }
            return same;
        }
        return false;
    }
}
