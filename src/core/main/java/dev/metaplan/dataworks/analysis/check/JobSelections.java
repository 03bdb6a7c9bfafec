package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.kind.job.preview.Landing;
import dev.metaplan.dataworks.model.kind.job.preview.Preview;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.HashMap;
import java.util.Map;

/** Each table mapping should pick some table, and none that another picks. */
final class JobSelections implements JobCheck {
    @Override
    public void check(Preview preview, TableFindings findings) {
        preview.unmatched()
                .forEach(mapping -> findings.ofJob()
                        .add(
                                Rule.SELECTS_NOTHING,
                                mapping.at(),
                                "This mapping selects none of the tables declared for the data source "
                                        + quote(preview.source()),
                                "Check its names, or declare the tables that it means."));
        Map<Address, MappingSpec> selectedBy = new HashMap<>();
        for (Landing landing : preview.landings()) {
            MappingSpec other = selectedBy.putIfAbsent(landing.table().address(), landing.mapping());
            if (other != null && !other.selection().equals(landing.mapping().selection())) {
                findings.add(
                        landing,
                        Rule.OVERLAPPING_MAPPINGS,
                        landing.mapping().at(),
                        "selected by this mapping and by the one on line "
                                + other.at().line(),
                        "Exclude them from one of the two.");
            }
        }
    }
}
