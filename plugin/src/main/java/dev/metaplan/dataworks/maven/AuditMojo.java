package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.goal.AuditGoal;
import dev.metaplan.dataworks.goal.shared.Invocation;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes audit.xlsx and audit.md for an auditor: where each classified column goes, what ends a classification, what is waived, and what was not read. It works offline, also while the policy is broken. */
@Mojo(name = "audit", threadSafe = true)
public final class AuditMojo extends OverviewMojo {
    /** Custom attributes, separated by commas, to follow in all their values. They are followed besides what the flow policy covers. With neither, every ENUM is followed. */
    @Parameter(property = "dataworks.attributes")
    private @Nullable String attributes;

    @Override
    void run(Invocation invocation) {
        new AuditGoal(invocation, answersForAll()).run(environment(), text(attributes));
    }
}
