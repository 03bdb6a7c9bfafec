package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.job.preview.Preview;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.List;
import java.util.function.Function;

/** Runs the checks on the preview of each job. A job whose tables are as before is not checked again. */
record JobPreviews(List<Function<Estate, JobCheck>> checks) implements EstateCheck {
    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        for (Resource job : estate.all(JobKind.PREFIX)) {
            about.apply(job.address())
                    .addAll(estate.derive(JobPreviews.class, job.spec(), tables -> check(job, tables)));
        }
    }

    private List<Finding> check(Resource job, Estate estate) {
        Preview preview = Preview.of(job, estate);
        var found = new Findings();
        found.addAll(preview.findings());
        var findings = new TableFindings(found);
        checks.forEach(check -> check.apply(estate).check(preview, findings));
        findings.report();
        return found.list();
    }
}
