package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.function.Function;

/** A check of all the resources of one environment. A check that is about one kind belongs to that kind. */
public interface EstateCheck {

    /** Findings go to the collector of the resource that they are about. */
    void check(Estate estate, Function<Address, Findings> about);
}
