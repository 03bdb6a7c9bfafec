package dev.metaplan.dataworks.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.finding.Finding;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.finding.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges the findings of all environments into one for each cause. */
final class FindingMerger {
    private record Cause(Rule rule, Position at, String message) {
        static Cause of(Finding finding) {
            return new Cause(finding.rule(), finding.at(), finding.message());
        }
    }

    private FindingMerger() {}

    /** Waivers apply first: resources that share a line through an alias or a variable share their findings' causes too. */
    static List<Finding> of(
            List<Finding> everywhere, Map<String, Linker.Linked> environments, Conventions conventions) {
        List<Finding> unused = conventions.unusedWaivers(Stream.concat(
                        everywhere.stream(),
                        environments.values().stream().flatMap(linked -> linked.findings().stream()))
                .toList());
        Predicate<Finding> stands = conventions.stands();
        Map<Cause, Finding> first = new LinkedHashMap<>();
        Map<Cause, Set<String>> where = new HashMap<>();
        Stream.concat(everywhere.stream(), unused.stream())
                .filter(stands)
                .forEach(finding -> first.putIfAbsent(Cause.of(finding), finding));
        Set<Cause> general = Set.copyOf(first.keySet());
        environments.forEach((name, linked) -> linked.findings().stream()
                .filter(stands)
                .sorted(Comparator.comparing(finding -> String.valueOf(finding.address())))
                .forEach(finding -> {
                    first.putIfAbsent(Cause.of(finding), finding);
                    where.computeIfAbsent(Cause.of(finding), any -> new LinkedHashSet<>())
                            .add(name);
                }));
        Map<Position, Set<Rule>> byPlace =
                first.keySet().stream().collect(groupingBy(Cause::at, Collectors.mapping(Cause::rule, toSet())));
        List<Finding> merged = new ArrayList<>();
        first.forEach((cause, finding) -> {
            Set<String> names = where.getOrDefault(cause, Set.of());
            boolean namesEnvironment = !general.contains(cause)
                    && names.size() < environments.size()
                    && cause.rule() != Rule.MISSING_WORKSPACE;
            if (!followsFrom(cause.rule(), byPlace.getOrDefault(cause.at(), Set.of()))) {
                merged.add(namesEnvironment ? finding.onlyIn(List.copyOf(names)) : finding);
            }
        });
        return merged.stream()
                .flatMap(finding -> conventions.graded(finding).stream())
                .toList();
    }

    /** Gives findings the addresses that they have among those of a linked environment. */
    static List<Finding> addressed(List<Finding> findings, Linker.Linked linked) {
        Map<Cause, List<Finding>> byCause = linked.findings().stream().collect(groupingBy(Cause::of));
        return findings.stream()
                .distinct()
                .flatMap(finding -> byCause.getOrDefault(Cause.of(finding), List.of(finding)).stream())
                .toList();
    }

    /** Whether another finding on the same value says it better. */
    private static boolean followsFrom(Rule rule, Set<Rule> samePlace) {
        return switch (rule) {
            case UNKNOWN_REFERENCE, NAMING_CONVENTION, INVALID_COMBINATION -> samePlace.contains(Rule.INVALID_NAME);
            case UNLISTED_VALUE -> samePlace.contains(Rule.INVALID_VALUE);
            default -> false;
        };
    }
}
