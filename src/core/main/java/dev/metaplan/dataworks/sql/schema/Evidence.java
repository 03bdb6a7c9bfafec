package dev.metaplan.dataworks.sql.schema;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What it means that a name is missing from the scripts. What was not read may have created it, so after a gap only a statement
 * that took the name away proves that it is gone.
 *
 * @param gap the last place at which the scripts were not read in full, as a sentence; empty if there is none
 * @param removed the names that statements took away after that place, in lower case
 */
public record Evidence(String gap, Set<String> removed) {
    public static final Evidence WHOLE = new Evidence("", Set.of());

    public Evidence {
        removed = Set.copyOf(removed);
    }

    /** Why something that the scripts do not have may still exist. Empty if it is gone. */
    public Optional<String> doubtAbout(String name) {
        return gap.isEmpty() || removed.contains(name.toLowerCase(Locale.ROOT)) ? Optional.empty() : Optional.of(gap);
    }
}
