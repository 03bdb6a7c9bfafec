package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.NumberedNames;
import dev.metaplan.dataworks.spec.ColumnSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tables that land on one destination table must have the same columns, as shards do. The columns that most have count. */
final class DestinationCollisions implements JobCheck {
    private static final int COLUMNS_NAMED = 3;

    // One topic takes rows of any shape.
    private static final Set<String> STREAMS = Set.of("Kafka", "DataHub", "LogHub");

    private record Arrival(Address job, Landing landing, TableFindings findings) {}

    private final Map<List<String>, List<Arrival>> arrivals = new LinkedHashMap<>();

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
            arrivals.computeIfAbsent(
                            List.of(
                                    destination,
                                    schema.toLowerCase(Locale.ROOT),
                                    landing.name().toLowerCase(Locale.ROOT)),
                            any -> new ArrayList<>(1))
                    .add(new Arrival(preview.job().address(), landing, findings));
        }
    }

    @Override
    public void finish() {
        for (List<Arrival> merged :
                arrivals.values().stream().filter(all -> all.size() > 1).toList()) {
            Collection<List<Arrival>> byColumns = merged.stream()
                    .collect(groupingBy(arrival -> types(arrival.landing()), LinkedHashMap::new, toList()))
                    .values();
            List<Arrival> most = Collections.max(byColumns, Comparator.comparingInt(List::size));
            byColumns.stream()
                    .filter(alike -> !alike.get(0).equals(most.get(0)))
                    .forEach(alike -> report(alike, most));
        }
    }

    private static void report(List<Arrival> odd, List<Arrival> most) {
        Landing usual = most.get(0).landing();
        String difference = difference(odd.get(0).landing(), usual);
        for (Arrival arrival : odd) {
            Landing landing = arrival.landing();
            String others = usual.source()
                    + (most.get(0).job().equals(arrival.job())
                            ? ""
                            : " of " + most.get(0).job())
                    + (most.size() > 1 ? " and " + (most.size() - 1) + " more" : "");
            boolean isShard = NumberedNames.skeleton(landing.source()).equals(NumberedNames.skeleton(usual.source()));
            arrival.findings()
                    .add(
                            landing,
                            Rule.DESTINATION_COLLISION,
                            landing.mapping().at(),
                            "lands in " + quote(landing.destination()) + " with " + others + ", but " + difference,
                            isShard
                                    ? "Give all shards the same columns, or waive this while they are being migrated."
                                    : "Use ${srcTableName} in the Rename rule, or send them to different schemas.");
        }
    }

    private static String difference(Landing odd, Landing usual) {
        Map<String, String> own = types(odd);
        Map<String, String> theirs = types(usual);
        List<String> missing = usual.columns().stream()
                .filter(column -> !own.containsKey(name(column)))
                .map(column -> quote(column.name().text()))
                .toList();
        List<String> extra = odd.columns().stream()
                .filter(column -> !theirs.containsKey(name(column)))
                .map(column -> quote(column.name().text()))
                .toList();
        List<String> retyped = usual.columns().stream()
                .filter(column -> !own.getOrDefault(name(column), type(column)).equals(type(column)))
                .map(column -> quote(column.name().text()) + " as " + quote(own.getOrDefault(name(column), ""))
                        + ", not " + quote(type(column)))
                .toList();
        return Stream.of(phrase("lacks ", missing), phrase("also has ", extra), phrase("has ", retyped))
                .flatMap(Optional::stream)
                .collect(joining("; "));
    }

    private static Optional<String> phrase(String verb, List<String> columns) {
        return columns.isEmpty() ? Optional.empty() : Optional.of(verb + Wording.some(columns, COLUMNS_NAMED));
    }

    private static Map<String, String> types(Landing landing) {
        return landing.columns().stream()
                .collect(toMap(DestinationCollisions::name, DestinationCollisions::type, (first, second) -> first));
    }

    private static String name(ColumnSpec column) {
        return column.name().text().toLowerCase(Locale.ROOT);
    }

    private static String type(ColumnSpec column) {
        return column.type().text().replace(" ", "").toLowerCase(Locale.ROOT);
    }
}
