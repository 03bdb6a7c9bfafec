package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.analysis.flow.Estates.address;
import static dev.metaplan.dataworks.analysis.flow.Estates.database;
import static dev.metaplan.dataworks.analysis.flow.Estates.id;
import static dev.metaplan.dataworks.analysis.flow.Estates.job;
import static dev.metaplan.dataworks.analysis.flow.Estates.lineage;
import static dev.metaplan.dataworks.analysis.flow.Estates.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The graph against a search that tries every pair of places, over random estates with cycles. */
class FlowGraphPropertiesTest {
    private static final List<String> COLUMNS = List.of("a", "b", "c");
    private static final List<String> TABLES = List.of("x.t0", "x.t1", "x.t2", "y.t0", "y.t1", "z.t0", "z.t2");
    private static final List<String> PLACES = TABLES.stream()
            .flatMap(table -> Stream.concat(Stream.of(table), COLUMNS.stream().map(column -> table + "." + column)))
            .toList();

    /** A job has whole tables at its ends, and may swap the columns a and b. */
    private record Move(String carrier, String from, String to, boolean swaps) {
        boolean isJob() {
            return carrier.startsWith("job/");
        }

        /** Whether what is at one place gets to the other, with the ends exchanged for a search upstream. */
        boolean carries(String place, String other, boolean upstream) {
            String start = upstream ? to : from;
            String end = upstream ? from : to;
            if (!(place + ".").startsWith(start + ".") && !start.startsWith(place + ".")) {
                return false;
            }
            String column = isJob() ? place.substring(start.length()) : "";
            return other.equals(end + (swaps ? Map.of(".a", ".b", ".b", ".a").getOrDefault(column, column) : column));
        }
    }

    /** The least number of moves to each place, by relaxing all pairs until nothing changes. */
    private static Map<String, Integer> distances(String origin, List<Move> moves, boolean upstream) {
        Map<String, Integer> distances = new HashMap<>(Map.of(origin, 0));
        for (Map<String, Integer> last = Map.of(); !last.equals(distances); ) {
            last = Map.copyOf(distances);
            last.forEach((place, distance) -> PLACES.stream()
                    .filter(other -> moves.stream().anyMatch(move -> move.carries(place, other, upstream)))
                    .forEach(other -> distances.merge(other, distance + 1, Math::min)));
        }
        return distances;
    }

    @Test
    void everyAnswerIsCompleteAndEveryPathIsAShortestRealOne() {
        int reached = 0;
        for (int seed = 0; seed < 60; seed++) {
            var random = new Random(seed);
            var text = new StringBuilder(database("x") + database("y") + database("z"));
            TABLES.forEach(name -> text.append(table(name, "a", "b", "c")));
            List<Move> moves = new ArrayList<>();
            for (int i = random.nextInt(9); i >= 0; i--) {
                List<String> ends = random.nextBoolean() ? TABLES : PLACES;
                String from = ends.get(random.nextInt(ends.size()));
                String to = ends.get(random.nextInt(ends.size()));
                boolean isJob = ends.size() == TABLES.size();
                boolean swaps = isJob && random.nextBoolean();
                moves.add(new Move((isJob ? "job/m" : "lineage/m") + i, from, to, swaps));
                text.append(
                        isJob
                                ? job(
                                        "m" + i,
                                        from.substring(0, 1),
                                        from.substring(2),
                                        to.substring(0, 1),
                                        to.substring(2),
                                        swaps ? new String[] {"a>b", "b>a"} : new String[0])
                                : lineage("m" + i, from, to));
            }
            Estate estate = new Workspace()
                    .load(new SourceDirectory(Path.of(""), ""), List.of(SourceFile.of("a.yaml", text.toString())), "")
                    .estate("local");
            for (String origin : PLACES) {
                Neighbourhood found = Neighbourhood.of(random.nextBoolean() ? address(origin) : id(origin), estate);
                check(origin, found.downstream(), moves, false, seed);
                check(origin, found.upstream(), moves, true, seed);
                reached += found.downstream().size();
            }
        }
        assertThat(reached).isGreaterThan(1000);
    }

    private static void check(
            String origin, List<Neighbourhood.Entry> entries, List<Move> moves, boolean upstream, int seed) {
        Map<String, Integer> distances = distances(origin, moves, upstream);
        Stream<String> jobs = moves.stream()
                .filter(move -> move.isJob()
                        && distances.keySet().stream()
                                .anyMatch(place ->
                                        PLACES.stream().anyMatch(other -> move.carries(place, other, upstream))))
                .map(Move::carrier);
        assertThat(entries)
                .as("seed %d, %s", seed, origin)
                .extracting(Neighbourhood.Entry::address)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                distances.keySet().stream()
                                        .filter(place -> !place.equals(origin))
                                        .map(Estates::address),
                                jobs)
                        .toList());
        UnaryOperator<String> place = address -> address.split("/", 4)[3].replace('/', '.');
        for (Neighbourhood.Entry entry : entries.stream()
                .filter(each -> !each.address().startsWith("job/"))
                .toList()) {
            List<String> path = Stream.of(List.of(address(origin)), entry.via(), List.of(entry.address()))
                    .flatMap(List::stream)
                    .toList();
            assertThat(path).hasSize(2 * distances.get(place.apply(entry.address())) + 1);
            for (int i = 1; i < path.size(); i += 2) {
                List<String> step = path.subList(i - 1, i + 2);
                assertThat(moves)
                        .as("%s", step)
                        .anyMatch(move -> move.carrier().equals(step.get(1))
                                && move.carries(place.apply(step.get(0)), place.apply(step.get(2)), upstream));
            }
        }
    }
}
