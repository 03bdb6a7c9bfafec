package dev.metaplan.dataworks.model.estate;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import org.jspecify.annotations.Nullable;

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

    /** A record's own version is slow until it is compiled, and a diff compares every resource. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resource resource
                && external == resource.external
                && address.equals(resource.address)
                && spec.equals(resource.spec);
    }

    @Override
    public int hashCode() {
        return address.hashCode();
    }

    public Resource asExternal() {
        return new Resource(address, spec, true);
    }
}
