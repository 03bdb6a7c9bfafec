package dev.metaplan.dataworks.deploy.run;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Outcome;

/** How one change ended. The error is empty if it was applied. */
public record Result(Change change, Outcome outcome, String error) {}
