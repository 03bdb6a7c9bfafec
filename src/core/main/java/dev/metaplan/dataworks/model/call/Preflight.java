package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.address.Address;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a plan asks the service before it allows a write. */
public interface Preflight {

    /** Why this object cannot be written, each with the way out. */
    default List<String> obstacles(Intent intent) {
        return List.of();
    }

    /** What is worth a warning before this object is written. */
    default List<String> cautions(Intent intent) {
        return List.of();
    }

    /** The live objects of this kind that use one of another kind, and would break if that were deleted. They are given by their ids. */
    default Map<String, Address> users(Address used) {
        return Map.of();
    }

    /** Has the service try a declared resource out, for {@code doctor}. The function gives the declared users of an address. */
    default List<Check> trials(Resource resource, Function<Address, List<Resource>> users) {
        return List.of();
    }

    /**
     * The live objects below this one, which stand in the way of deleting it.
     *
     * @param known the addresses in the ledger, which tell where to look and need no confirming
     */
    default List<Address> children(Address address, Set<Address> known) {
        return List.of();
    }
}
