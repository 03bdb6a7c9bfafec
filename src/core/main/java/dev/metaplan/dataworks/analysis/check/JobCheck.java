package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.model.kind.job.preview.Preview;

/** A check of one job against the declared tables. */
interface JobCheck {
    void check(Preview preview, TableFindings findings);
}
