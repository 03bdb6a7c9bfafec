package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.NumberedNames;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.ColumnSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tables that land on one destination table must have the same columns, as shards do. The columns that most have count. */
final class DestinationCollisions implements EstateCheck {
    private static final int COLUMNS_NAMED = 3;

    // One topic takes rows of any shape.
    private static final Set<String> STREAMS = Set.of("Kafka", "DataHub", "LogHub");

    /** The place is the data source, schema and table where it lands. */
    private record Arrival(Address job, Landing landing, String place) {}

    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        Map<String, Arrival> first = new HashMap<>();
        Map<String, List<Arrival>> merged = new LinkedHashMap<>();
        for (Resource job : estate.all(JobKind.PREFIX)) {
            for (Arrival arrival :
                    estate.derive(Arrival.class, job.spec(), tables -> arrivals(Preview.of(job, tables)))) {
                Arrival earlier = first.putIfAbsent(arrival.place(), arrival);
                if (earlier != null) {
                    merged.computeIfAbsent(arrival.place(), any -> new ArrayList<>(List.of(earlier)))
                            .add(arrival);
                }
            }
        }
        Map<Address, TableFindings> byJob = new HashMap<>();
        for (List<Arrival> together : merged.values()) {
            Collection<List<Arrival>> byColumns = together.stream()
                    .collect(groupingBy(arrival -> types(arrival.landing()), LinkedHashMap::new, toList()))
                    .values();
            List<Arrival> most = Collections.max(byColumns, Comparator.comparingInt(List::size));
            byColumns.stream()
                    .filter(alike -> !alike.get(0).equals(most.get(0)))
                    .forEach(alike -> report(
                            alike,
                            most,
                            job -> byJob.computeIfAbsent(job, any -> new TableFindings(about.apply(job)))));
        }
        byJob.values().forEach(TableFindings::report);
    }

    private static List<Arrival> arrivals(Preview preview) {
        String type = preview.spec().destinationType().text();
        String destination = preview.destination();
        if (STREAMS.contains(type) || destination.startsWith("(")) {
            return List.of();
        }
        List<Arrival> arrivals = new ArrayList<>();
        for (Landing landing : preview.readable()) {
            // Without a schema rule, only MaxCompute puts all databases in one.
            String schema = landing.schema().isEmpty() && !type.equals("MaxCompute")
                    ? landing.table().address().segment(2)
                    : landing.schema();
            arrivals.add(new Arrival(
                    preview.job().address(),
                    landing,
                    destination + ("\n" + schema + "\n" + landing.name()).toLowerCase(Locale.ROOT)));
        }
        return arrivals;
    }

    private static void report(List<Arrival> odd, List<Arrival> most, Function<Address, TableFindings> findings) {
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
            findings.apply(arrival.job())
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
