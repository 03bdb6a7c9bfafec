package dev.metaplan.dataworks.exchange.importing;

import dev.metaplan.dataworks.sql.schema.Evidence;
import dev.metaplan.dataworks.sql.schema.Renames;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A table as its source has it.
 *
 * @param evidence about the columns that it lacks
 * @param knowsKeys false where the source does not tell primary and foreign keys
 */
record SourceTable(Address address, Mapping spec, Renames<Address> history, Evidence evidence, boolean knowsKeys) {
    static SourceTable of(Address address, Mapping spec, boolean knowsKeys) {
        return new SourceTable(
                address, spec, new Renames<>(List.of(), Set.of(), Map.of(), Set.of()), Evidence.WHOLE, knowsKeys);
    }

    SourceTable withSpec(Mapping other) {
        return new SourceTable(address, other, history, evidence, knowsKeys);
    }
}
