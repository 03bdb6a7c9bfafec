package dev.metaplan.dataworks.model.kind.job.preview;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the tables of a job land after a change, compared with before. */
public final class JobEffects {
    private JobEffects() {}

    public static List<String> between(Address job, Estate base, Estate head) {
        Map<Address, List<Landing>> before = landings(base.find(job), base);
        Map<Address, List<Landing>> after = landings(head.find(job), head);
        // A table that is merely no longer declared flows on.
        Set<Address> stillSelected = landings(head.find(job), base).keySet();
        List<String> effects = new ArrayList<>();
        before.forEach((table, landings) -> {
            if (!after.containsKey(table) && !stillSelected.contains(table)) {
                landings.forEach(landing -> effects.add(quote(landing.source()) + " is no longer synchronised; "
                        + quote(landing.destination()) + " keeps what it has."));
            }
        });
        after.forEach(
                (table, landings) -> effects.addAll(differences(before.getOrDefault(table, List.of()), landings)));
        return effects;
    }

    /** Of one side's version of a job on the tables of a side. By table, as several mappings may select one. */
    private static Map<Address, List<Landing>> landings(Optional<Resource> job, Estate tables) {
        return job.stream()
                .flatMap(resource -> Preview.of(resource, tables).landings().stream())
                .collect(groupingBy(landing -> landing.table().address(), TreeMap::new, toList()));
    }

    /** Pairs a table's landings by destination, and what is left in order. */
    private static List<String> differences(List<Landing> before, List<Landing> after) {
        List<Landing> left = new ArrayList<>(before);
        left.removeIf(old -> after.stream().map(Landing::destination).anyMatch(old.destination()::equals));
        List<String> effects = new ArrayList<>();
        for (Landing landing : after) {
            before.stream()
                    .filter(old -> old.destination().equals(landing.destination()))
                    .findFirst()
                    .or(() -> left.isEmpty() ? Optional.empty() : Optional.of(left.remove(0)))
                    .ifPresentOrElse(
                            old -> effects.addAll(differences(old, landing)), () -> effects.add(arrival(landing)));
        }
        left.forEach(old -> effects.add(quote(old.source()) + " no longer lands in " + quote(old.destination()) + "."));
        return effects;
    }

    private static String arrival(Landing landing) {
        return quote(landing.source()) + " lands in " + quote(landing.destination())
                + landing.details().entrySet().stream()
                        .map(detail -> "; " + detail.getKey() + " " + quote(detail.getValue()))
                        .collect(joining())
                + ".";
    }

    private static List<String> differences(Landing before, Landing after) {
        List<String> differences = new ArrayList<>();
        if (!before.destination().equals(after.destination())) {
            differences.add(quote(after.source()) + " now lands in " + quote(after.destination()) + ", was "
                    + quote(before.destination()) + ".");
        }
        Map<String, String> was = before.details();
        Map<String, String> now = after.details();
        Stream.concat(now.keySet().stream(), was.keySet().stream())
                .distinct()
                .filter(topic -> !Objects.equals(was.get(topic), now.get(topic)))
                .forEach(topic -> differences.add(quote(after.source()) + ": " + topic + " now "
                        + orNone(now.get(topic)) + ", was " + orNone(was.get(topic)) + "."));
        return differences;
    }

    private static String orNone(@Nullable String detail) {
        return detail == null ? "none" : quote(detail);
    }
}
