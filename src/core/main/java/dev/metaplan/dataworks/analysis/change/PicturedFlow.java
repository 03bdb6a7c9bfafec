package dev.metaplan.dataworks.analysis.change;

import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.text.secret.SecretText;

/** One path of data, for the picture in a report. Sources and destinations are tables, or data sources where no table is declared. */
public record PicturedFlow(String source, String job, String destination, boolean removed) {
    /** Any carrier takes the place of the job. */
    public static PicturedFlow of(Edge edge) {
        return new PicturedFlow(
                edge.from().label(), edge.carrier().path(), edge.to().label(), false);
    }

    public PicturedFlow masked() {
        return new PicturedFlow(
                SecretText.masked(source), SecretText.masked(job), SecretText.masked(destination), removed);
    }
}
