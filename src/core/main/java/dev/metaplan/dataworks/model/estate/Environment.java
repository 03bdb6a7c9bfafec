package dev.metaplan.dataworks.model.estate;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Position;

/**
 * A place to deploy to. Texts that the project file leaves out are empty.
 *
 * @param projectId the workspace, which only jobs need
 * @param catalog whether catalog objects are deployed here, or only jobs
 * @param account a label that tells apart environments of one region in different accounts
 * @param vars the project's variables, overridden by this environment's own
 */
public record Environment(
        String name,
        String region,
        String projectId,
        boolean catalog,
        double callsPerSecond,
        String serverId,
        String endpoint,
        String account,
        Mapping vars,
        Position at) {
    public static final String LOCAL = "local";

    public static Environment local(Mapping vars) {
        return new Environment(LOCAL, LOCAL, "1", true, 10_000, "", "", "", vars, Position.NONE);
    }

    public boolean isLocal() {
        return name.equals(LOCAL);
    }
}
