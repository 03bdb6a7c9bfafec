package dev.metaplan.dataworks.sql.query;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.text.document.Lists;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A stored column that a value comes from.
 *
 * @param table its id in the {@link TableLookup}
 * @param column empty if the table's columns are not known
 * @param masks the functions on its way that may hide it
 */
public record Provenance(String table, String column, How how, Set<String> masks) {
    public Provenance(String table, String column) {
        this(table, column, How.IDENTITY, Set.of());
    }

    public Provenance then(How next) {
        return how.then(next) == how ? this : new Provenance(table, column, how.then(next), masks);
    }

    /** The same column with another bearing, and no masks. */
    public Provenance as(How other) {
        return new Provenance(table, column, other, Set.of());
    }

    public static Set<Provenance> transformed(Set<Provenance> origins) {
        return origins.stream()
                .map(origin -> origin.then(How.TRANSFORMATION))
                .collect(toCollection(LinkedHashSet::new));
    }

    Provenance maskedBy(String function) {
        return new Provenance(table, column, how, Set.copyOf(Lists.plus(masks, function)));
    }
}
