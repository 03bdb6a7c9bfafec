package dev.metaplan.dataworks.model.estate;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Position;

/**
 * One declared object, as one environment sees it.
 *
 * @param spec its canonical form: described keys, typed values, variables filled in
 * @param external whether someone else keeps it, so that it is never written
 */
public record Resource(Address address, Mapping spec, boolean external, Facts facts) {
    /** What was learnt from the code of a resource that no document declares. Two are equal if a reviewer would see no change. */
    public interface Facts {
        Facts NONE = new Facts() {};
    }

    public Resource(Address address, Mapping spec, boolean external) {
        this(address, spec, external, Facts.NONE);
    }

    /** The other module that declares it. Empty for one of this project. */
    public String module() {
        return Position.moduleOf(spec.span().file());
    }

    public Resource withSpec(Mapping changed) {
        return new Resource(address, changed, external, facts);
    }

    /** More than equal: it has the very same spec, so its values also stand in the same places. */
    @SuppressWarnings("ReferenceEquality")
    boolean isIdenticalTo(Resource other) {
        return this == other
                || (spec == other.spec
                        && facts == other.facts
                        && external == other.external
                        && address.equals(other.address));
    }

    /** Hashing the spec would unpack its lists. */
    @Override
    public int hashCode() {
        return address.hashCode();
    }

    public Resource asExternal() {
        return new Resource(address, spec, true, facts);
    }
}
