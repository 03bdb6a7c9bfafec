package dev.metaplan.dataworks.model.kind.job.check;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.job.preview.Landing;
import dev.metaplan.dataworks.model.kind.job.preview.Preview;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Runs the checks on the preview of each job. A job whose tables are as before is not checked again. */
public final class LandingChecks {
    private LandingChecks() {}

    public static void check(List<Resource> jobs, Estate estate, Function<Address, Findings> about) {
        var conditions = new SqlConditions();
        for (Resource job : jobs) {
            about.apply(job.address())
                    .addAll(estate.derive(LandingChecks.class, job.spec(), tables -> check(job, tables, conditions)));
        }
        DestinationCollisions.check(jobs, estate, about);
    }

    private static List<Finding> check(Resource job, Estate estate, SqlConditions conditions) {
        Preview preview = Preview.of(job, estate);
        var found = new Findings();
        found.addAll(preview.findings());
        var findings = new TableFindings(found);
        conditions.check(preview, findings);
        checkOverlap(preview, findings);
        JobColumns.check(preview, findings);
        checkRealtimeKeys(preview, findings);
        preview.readable().forEach(landing -> checkDefinedKey(landing, findings));
        DestinationNames.check(preview, estate, findings);
        DeclaredDestinations.check(preview, estate, findings);
        findings.report();
        return found.list();
    }

    /** No table mapping should pick a table that another picks. */
    private static void checkOverlap(Preview preview, TableFindings findings) {
        Map<Address, MappingSpec> selectedBy = new HashMap<>();
        for (Landing landing : preview.landings()) {
            MappingSpec other = selectedBy.putIfAbsent(landing.table().address(), landing.mapping());
            if (other != null && !other.selection().equals(landing.mapping().selection())) {
                findings.add(
                        landing,
                        Rule.OVERLAPPING_MAPPINGS,
                        "selected by this mapping and by the one on line "
                                + other.at().line(),
                        "Exclude them from one of the two.");
            }
        }
    }

    /** A table that is synchronised in real time needs a primary key. */
    private static void checkRealtimeKeys(Preview preview, TableFindings findings) {
        if (preview.spec().isRealtime()) {
            preview.readable().stream()
                    .filter(landing -> !landing.mayHavePrimaryKey())
                    .forEach(landing -> findings.add(
                            landing,
                            Rule.NO_PRIMARY_KEY,
                            "no primary key, so updates and deletes cannot be applied in real time",
                            "Mark the key columns with primaryKey: true, or add a DefinePrimaryKey rule."));
        }
    }

    /** Rows that differ only in a column which a rule leaves out of the key become one. */
    private static void checkDefinedKey(Landing landing, TableFindings findings) {
        Node first = landing.columnsOf("DefinePrimaryKey").findFirst().orElse(null);
        if (first == null) {
            return;
        }
        Set<String> written = landing.writtenKey();
        Set<String> own = DeclaredDestinations.folded(landing.columns().namesWith(ColumnSpec.PRIMARY_KEY).stream()
                .flatMap(name -> landing.namesOf(name).stream()));
        if (own.containsAll(written) && !own.equals(written)) {
            findings.add(
                    landing,
                    Rule.DESTINATION_KEY_MISMATCH,
                    first.at(),
                    "is written with only a part of " + DeclaredDestinations.describe(own)
                            + ", so rows may overwrite each other",
                    "Name all of its columns. If the part is unique, waive this finding with a reason.");
        }
    }
}
