package dev.metaplan.dataworks.check;

import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Previews each job once, for all the checks that need it. Only one preview is held at a time. */
record JobPreviews(List<Function<Estate, JobCheck>> checks) implements EstateCheck {
    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        List<JobCheck> started =
                checks.stream().map(check -> check.apply(estate)).toList();
        List<TableFindings> all = new ArrayList<>();
        for (Resource job : estate.all(JobKind.PREFIX)) {
            var findings = new TableFindings(about.apply(job.address()));
            Preview preview = Preview.of(job, estate, findings.ofJob());
            started.forEach(check -> check.check(preview, findings));
            all.add(findings);
        }
        started.forEach(JobCheck::finish);
        all.forEach(TableFindings::report);
    }
}
