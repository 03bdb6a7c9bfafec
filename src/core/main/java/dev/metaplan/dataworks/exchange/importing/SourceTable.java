package dev.metaplan.dataworks.exchange.importing;

import dev.metaplan.dataworks.sql.schema.Evidence;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A table as its source has it.
 *
 * @param knowsKeys false where the source does not tell primary and foreign keys
 */
record SourceTable(Address address, Mapping spec, History history, boolean knowsKeys) {
    /**
     * What scripts tell beyond the table itself.
     *
     * @param formerNames earlier addresses, the oldest first
     * @param takenSince those of them that another table has had since
     * @param formerColumnNames the earlier names of each renamed column, by its present name
     * @param reusedColumnNames those that more than one column has had, in lower case
     * @param evidence about the columns that it lacks
     */
    record History(
            List<Address> formerNames,
            Set<Address> takenSince,
            Map<String, List<String>> formerColumnNames,
            Set<String> reusedColumnNames,
            Evidence evidence) {
        static final History NONE = new History(List.of(), Set.of(), Map.of(), Set.of(), Evidence.WHOLE);
    }

    static SourceTable of(Address address, Mapping spec, boolean knowsKeys) {
        return new SourceTable(address, spec, History.NONE, knowsKeys);
    }

    SourceTable withSpec(Mapping other) {
        return new SourceTable(address, other, history, knowsKeys);
    }
}
