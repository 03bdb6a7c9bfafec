package dev.metaplan.dataworks.kind;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;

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
}
