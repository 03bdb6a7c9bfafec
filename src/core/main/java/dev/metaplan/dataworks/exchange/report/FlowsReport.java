package dev.metaplan.dataworks.exchange.report;

import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code flows.json}: every edge of an estate. */
public final class FlowsReport {
    private FlowsReport() {}

    public static void write(List<Edge> edges, Path file) throws IOException {
        Stream<Node> items = edges.stream().map(FlowsReport::json);
        Json.pretty(file, JsonReport.VERSIONED, "edges", items.iterator());
    }

    private static Node json(Edge edge) {
        return Mapping.empty()
                .with("from", SecretText.masked(edge.from().address()))
                .with("to", SecretText.masked(edge.to().address()))
                .with("by", edge.carrier().toString())
                .with("how", Wording.word(edge.how()))
                .with("file", edge.at().file())
                .with("line", Scalar.of(edge.at().line()));
    }
}
