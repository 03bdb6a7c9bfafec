package dev.metaplan.dataworks.model.estate;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;

/**
 * One declared object, as one environment sees it.
 *
 * @param spec its canonical form: described keys, typed values, variables filled in
 * @param external whether someone else keeps it, so that it is never written
 */
public record Resource(Address address, Mapping spec, boolean external) {

    public Resource withSpec(Mapping changed) {
        return new Resource(address, changed, external);
    }

    /** More than equal: it has the very same spec, so its values also stand in the same places. */
    @SuppressWarnings("ReferenceEquality")
    boolean isIdenticalTo(Resource other) {
        return spec == other.spec && external == other.external && address.equals(other.address);
    }

    /** Hashing the spec would unpack its lists. */
    @Override
    public int hashCode() {
        return address.hashCode();
    }

    public Resource asExternal() {
        return new Resource(address, spec, true);
    }
}
