package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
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
