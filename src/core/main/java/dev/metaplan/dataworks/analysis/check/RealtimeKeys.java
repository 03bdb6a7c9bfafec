package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.model.kind.job.preview.Preview;
import dev.metaplan.dataworks.text.finding.Rule;

/** A table that is synchronised in real time needs a primary key. */
final class RealtimeKeys implements JobCheck {
    @Override
    public void check(Preview preview, TableFindings findings) {
        if (preview.spec().isRealtime()) {
            preview.readable().stream()
                    .filter(landing -> !landing.mayHavePrimaryKey())
                    .forEach(landing -> findings.add(
                            landing,
                            Rule.NO_PRIMARY_KEY,
                            landing.mapping().at(),
                            "no primary key, so updates and deletes cannot be applied in real time",
                            "Mark the key columns with primaryKey: true, or add a DefinePrimaryKey rule."));
        }
    }
}
