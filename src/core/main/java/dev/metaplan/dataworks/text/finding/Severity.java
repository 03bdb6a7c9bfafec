package dev.metaplan.dataworks.text.finding;

/** How much a finding matters. Only an error fails the build. */
public enum Severity {
    ERROR,
    WARNING,
    INFO
}
