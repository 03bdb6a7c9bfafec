package dev.metaplan.dataworks.check;

import dev.metaplan.dataworks.kind.preview.Preview;

/** A check of jobs against the declared tables. An instance sees each job of one environment in turn. */
interface JobCheck {
    void check(Preview preview, TableFindings findings);

    /** For what can be told only once every job has been seen. */
    default void finish() {}
}
