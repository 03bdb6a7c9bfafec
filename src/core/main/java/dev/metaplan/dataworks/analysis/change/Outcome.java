package dev.metaplan.dataworks.analysis.change;

/** How a change ended in a deploy. */
public enum Outcome {
    APPLIED,
    FAILED,
    UNKNOWN,
    SKIPPED
}
