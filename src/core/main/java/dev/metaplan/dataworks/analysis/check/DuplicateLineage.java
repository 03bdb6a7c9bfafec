package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Two declarations must not stand for one relationship. */
final class DuplicateLineage implements EstateCheck {
    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        Map<List<String>, Resource> seen = new HashMap<>();
        for (Resource lineage : estate.all(LineageKind.PREFIX)) {
            List<String> key = LineageKind.key(lineage.spec());
            Resource first = key.contains("") ? null : seen.putIfAbsent(key, lineage);
            if (first != null) {
                about.apply(lineage.address())
                        .add(
                                Rule.DUPLICATE_ITEM,
                                lineage.spec().at(),
                                "It has the same ends and task as " + first.address(),
                                "Remove one, or give it another task id.");
            }
        }
    }
}
