package dev.metaplan.dataworks.change;

import dev.metaplan.dataworks.flow.Edge;
import dev.metaplan.dataworks.secret.SecretText;

/** One path of data, for the picture in a report. Sources and destinations are tables, or data sources where no table is declared. */
public record Flow(String source, String job, String destination, boolean removed) {
    /** Lineage takes the place of the job. */
    public static Flow of(Edge edge) {
        return new Flow(edge.from().label(), edge.carrier().path(), edge.to().label(), false);
    }

    public Flow masked() {
        return new Flow(SecretText.masked(source), SecretText.masked(job), SecretText.masked(destination), removed);
    }
}
