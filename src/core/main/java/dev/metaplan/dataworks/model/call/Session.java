package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.api.Timing;

/**
 * What the kinds share during one run against one environment.
 *
 * @param runId random, and different for each run
 */
public record Session(Client client, String projectId, Secrets secrets, Timing timing, String runId) {}
