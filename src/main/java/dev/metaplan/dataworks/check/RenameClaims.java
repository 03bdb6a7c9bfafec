package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.ResourceSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A former address belongs to one resource, and is no longer declared. */
final class RenameClaims implements EstateCheck {
    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        Map<String, Resource> claimed = new HashMap<>();
        for (Resource resource : estate.renamed()) {
            Node former = new ResourceSpec(resource.spec()).renamedFrom();
            Resource rival = claimed.putIfAbsent(former.text(), resource);
            if (rival != null) {
                about.apply(resource.address())
                        .add(
                                Rule.INVALID_COMBINATION,
                                former.at(),
                                rival.address() + " is also renamed from " + quote(former.text()),
                                "Keep renamedFrom on one of them.");
            } else if (!former.text().equals(resource.address().toString())
                    && estate.find(Address.parse(former.text())).isPresent()) {
                about.apply(resource.address())
                        .add(
                                Rule.INVALID_COMBINATION,
                                former.at(),
                                quote(former.text()) + " is still declared, so it cannot have been renamed",
                                "Remove its declaration, or this renamedFrom.");
            }
        }
    }
}
