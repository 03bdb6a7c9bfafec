package dev.metaplan.dataworks.check;

import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import java.util.function.Function;

/** A check of all the resources of one environment. A check of one resource belongs to its kind. */
public interface EstateCheck {

    /** Findings go to the collector of the resource that they are about. */
    void check(Estate estate, Function<Address, Findings> about);
}
