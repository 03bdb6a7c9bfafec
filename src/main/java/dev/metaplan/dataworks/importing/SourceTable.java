package dev.metaplan.dataworks.importing;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.model.Address;
import java.util.List;
import java.util.Map;

/**
 * A table as its source has it.
 *
 * @param formerNames earlier addresses, the oldest first
 * @param formerColumnNames the same for each renamed column, by its present name
 * @param knowsKeys false where the source does not tell primary and foreign keys
 */
record SourceTable(
        Address address,
        Mapping spec,
        List<Address> formerNames,
        Map<String, List<String>> formerColumnNames,
        boolean knowsKeys) {
    static SourceTable of(Address address, Mapping spec, boolean knowsKeys) {
        return new SourceTable(address, spec, List.of(), Map.of(), knowsKeys);
    }
}
