package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.address.Address;
import java.util.List;

/** What import asks. */
public interface Lister {
    /** A remote that lacks this role gets its defaults. */
    static Lister of(Remote remote) {
        return remote instanceof Lister role ? role : new Lister() {};
    }

    /** The objects of this kind that exist, for import. Instances are given as {@code type/instance}. */
    default List<Address> discover(List<String> instances) {
        return List.of();
    }
}
