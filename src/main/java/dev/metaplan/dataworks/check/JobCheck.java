package dev.metaplan.dataworks.check;

import dev.metaplan.dataworks.kind.preview.Preview;

/** A check of one job against the declared tables. */
interface JobCheck {
    void check(Preview preview, TableFindings findings);
}
