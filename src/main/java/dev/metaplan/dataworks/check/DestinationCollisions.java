package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Tables that land on one destination table must have the same columns, as shards do. */
final class DestinationCollisions implements JobCheck {
    // One topic takes rows of any shape.
    private static final Set<String> STREAMS = Set.of("Kafka", "DataHub", "LogHub");

    private record Arrival(Address job, Landing landing) {}

    private final Map<List<String>, Arrival> arrivals = new HashMap<>();

    @Override
    public void check(Preview preview, TableFindings findings) {
        String type = preview.spec().destinationType().text();
        String destination = preview.destination();
        if (STREAMS.contains(type) || destination.startsWith("(")) {
            return;
        }
        for (Landing landing : preview.readable()) {
            // Without a schema rule, only MaxCompute puts all databases in one.
            String schema = landing.schema().isEmpty() && !type.equals("MaxCompute")
                    ? landing.table().address().segment(2)
                    : landing.schema();
            Arrival first = arrivals.putIfAbsent(
                    List.of(
                            destination,
                            schema.toLowerCase(Locale.ROOT),
                            landing.name().toLowerCase(Locale.ROOT)),
                    new Arrival(preview.job().address(), landing));
            if (first != null && !signature(first.landing()).equals(signature(landing))) {
                String by = first.job().equals(preview.job().address()) ? "" : " of " + first.job();
                findings.add(
                        landing,
                        Rule.DESTINATION_COLLISION,
                        landing.mapping().at(),
                        "lands in " + quote(landing.destination()) + ", as does "
                                + first.landing().source() + by + " with other columns",
                        "Use ${srcTableName} in the Rename rule, or send them to different schemas.");
            }
        }
    }

    private static Set<String> signature(Landing landing) {
        return landing.columns().stream()
                .map(column ->
                        (column.name().text() + " " + column.type().text().replace(" ", "")).toLowerCase(Locale.ROOT))
                .collect(toSet());
    }
}
