package dev.metaplan.dataworks.analysis.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.settings.Conventions;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges the findings of all environments and resources into one for each cause. */
final class FindingMerger {
    private static final int PATTERNS_NAMED = 3;

    /** These say that something is missing, which another mistake may only be hiding. */
    private static final Set<Rule> OF_ABSENCE =
            Set.of(Rule.UNUSED_VARIABLE, Rule.NEVER_DEPLOYED, Rule.UNMATCHED_PATTERN, Rule.UNUSED_WAIVER);

    /** It goes by where a finding starts, as that is all that the console shows. */
    private record Cause(Rule rule, Position at, String message) {
        static Cause of(Finding finding) {
            return new Cause(finding.rule(), finding.at().start(), finding.message());
        }
    }

    /** The first, second or later finding of a rule at one place, for the resources of one declaration. */
    private record Turn(Position declaration, Rule rule, Position at, int number) {}

    private final Predicate<Finding> stands;
    private final Map<Cause, List<Sighting>> sightings = new LinkedHashMap<>();
    private final Map<Cause, Set<String>> environments = new HashMap<>();

    private FindingMerger(Predicate<Finding> stands) {
        this.stands = stands;
    }

    /** Waivers apply first: resources that share a line share their findings' causes too. */
    static List<Finding> of(
            List<Sighting> everywhere,
            Map<String, Linker.Linked> environments,
            Conventions conventions,
            boolean hasConsumers) {
        Stream<Finding> found = Stream.concat(
                        everywhere.stream(),
                        environments.values().stream().flatMap(linked -> linked.findings().stream()))
                .map(Sighting::finding);
        // The diff reports the use of a table whose Database has just gone, and a waiver may be there for that.
        Stream<Finding> ofDiff = environments.values().stream()
                .filter(any -> conventions.hasWaiverOf(Rule.MISSING_TABLE))
                .flatMap(linked -> Kinds.CODE.undeclared(linked.estate()))
                .map(use -> Finding.of(Rule.MISSING_TABLE, use.at(), "", "")
                        .about(use.user().toString()));
        List<Finding> unused = conventions.unusedWaivers(
                Stream.concat(found, ofDiff).toList(),
                pattern -> hasConsumers
                        && environments.values().stream()
                                .flatMap(linked -> linked.estate().all().stream())
                                .noneMatch(resource -> pattern.matches(resource.address())));
        var merger = new FindingMerger(conventions.stands());
        Set<Cause> general =
                merger.add(Stream.concat(everywhere.stream(), Sighting.of(unused, Optional.empty()).stream()));
        environments.forEach((name, linked) -> merger.add(linked.findings().stream()
                        .sorted(Comparator.comparing(
                                sighting -> String.valueOf(sighting.finding().address()))))
                .forEach(cause -> merger.environments
                        .computeIfAbsent(cause, any -> new LinkedHashSet<>())
                        .add(name)));

        Map<Position, Set<Rule>> byPlace = merger.sightings.keySet().stream()
                .collect(groupingBy(Cause::at, Collectors.mapping(Cause::rule, toSet())));
        boolean understood = merger.sightings.keySet().stream()
                .noneMatch(cause -> cause.rule().isFixed()
                        || cause.rule() == Rule.STRAY_PLACEHOLDER
                        || cause.rule() == Rule.MISNAMED_FILE);
        List<Finding> merged = new ArrayList<>();
        merger.sightings.forEach((cause, all) -> {
            Set<String> names = merger.environments.getOrDefault(cause, Set.of());
            boolean namesEnvironment = !general.contains(cause)
                    && names.size() < environments.size()
                    && cause.rule() != Rule.MISSING_WORKSPACE;
            if ((understood || !OF_ABSENCE.contains(cause.rule()))
                    && !followsFrom(cause.rule(), byPlace.getOrDefault(cause.at(), Set.of()))) {
                merged.add(namesEnvironment ? join(all).onlyIn(List.copyOf(names)) : join(all));
            }
        });
        return merged.stream()
                .flatMap(finding -> conventions.graded(finding).stream())
                .toList();
    }

    /** A message may quote a name that differs from shard to shard, so within a declaration the first one speaks for all. */
    private Set<Cause> add(Stream<Sighting> found) {
        Set<Cause> causes = new HashSet<>();
        Map<Turn, Cause> spokenFor = new HashMap<>();
        Map<List<Object>, Map<String, Integer>> turns = new HashMap<>();
        found.filter(sighting -> stands.test(sighting.finding())).forEach(sighting -> {
            Cause own = Cause.of(sighting.finding());
            Cause cause = sighting.member()
                    .map(member -> {
                        Map<String, Integer> messages = turns.computeIfAbsent(
                                List.of(sighting.subject(), own.rule(), own.at()), any -> new HashMap<>());
                        messages.putIfAbsent(own.message(), messages.size());
                        return spokenFor.computeIfAbsent(
                                new Turn(
                                        member.declaration(),
                                        own.rule(),
                                        own.at(),
                                        messages.getOrDefault(own.message(), 0)),
                                any -> own);
                    })
                    .orElse(own);
            sightings.computeIfAbsent(cause, any -> new ArrayList<>()).add(sighting);
            causes.add(cause);
        });
        return causes;
    }

    /** A line of a template or a forEach does not show which resources it makes, so the message names them. */
    private static Finding join(List<Sighting> all) {
        Finding first = all.get(0).finding();
        List<String> addresses = all.stream()
                .flatMap(sighting -> Stream.ofNullable(sighting.finding().address()))
                .distinct()
                .toList();
        if (all.stream().allMatch(sighting -> sighting.member().isEmpty())) {
            return first.affecting(addresses, "");
        }
        List<String> subjects = all.stream()
                .map(Sighting::subject)
                .filter(subject -> !subject.isEmpty())
                .distinct()
                .toList();
        String names = Wording.oneLine(Wording.some(NumberedNames.compact(subjects), PATTERNS_NAMED));
        boolean same =
                all.stream().allMatch(sighting -> sighting.finding().message().equals(first.message()));
        return first.affecting(
                addresses,
                subjects.size() == 1
                        ? " (for " + names + ")"
                        : (same ? " (for " : " (alike for ") + subjects.size() + " resources: " + names + ")");
    }

    /** Gives findings the addresses that they have among those of a linked environment. */
    static List<Sighting> addressed(List<Sighting> found, Linker.Linked linked) {
        Map<Cause, List<Sighting>> byCause =
                linked.findings().stream().collect(groupingBy(sighting -> Cause.of(sighting.finding())));
        return found.stream()
                .collect(groupingBy(sighting -> Cause.of(sighting.finding()), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .flatMap(alike -> byCause.getOrDefault(alike.getKey(), alike.getValue()).stream())
                .toList();
    }

    /** Whether another finding on the same value says it better. */
    private static boolean followsFrom(Rule rule, Set<Rule> samePlace) {
        return switch (rule) {
            case UNKNOWN_REFERENCE, NAMING_CONVENTION, INVALID_COMBINATION -> samePlace.contains(Rule.INVALID_NAME);
            case UNLISTED_VALUE, NEAR_MISS -> samePlace.contains(Rule.INVALID_VALUE);
            case BLANK_VALUE -> samePlace.stream().anyMatch(Rule::isFixed);
            default -> false;
        };
    }
}
