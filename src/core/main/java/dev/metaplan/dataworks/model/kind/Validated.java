package dev.metaplan.dataworks.model.kind;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.function.Function;

/** The role that loading calls: what a kind checks and completes beyond its shape. */
public interface Validated {
    /** A kind that lacks this role gets its defaults. */
    static Validated of(Kind kind) {
        return kind instanceof Validated role ? role : new Validated() {};
    }

    /** Fills in defaults and makes the checks that need nothing but the resource itself. */
    default Mapping prepare(Mapping spec, Findings findings) {
        return spec;
    }

    /** Checks references, and completes whatever in the spec depends on them. */
    default Resource link(Resource resource, Estate earlier, Findings findings) {
        return resource;
    }

    /** Checks its resources against each other and the whole estate. Findings go to the collector of the resource that they are about. */
    default void checkAll(Estate estate, Function<Address, Findings> about) {}
}
