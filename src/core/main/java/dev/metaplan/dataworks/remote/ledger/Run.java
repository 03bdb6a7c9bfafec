package dev.metaplan.dataworks.remote.ledger;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One deploy, as each of its commits describes it to an auditor.
 *
 * @param holder the CI job or process, for whoever finds the lock held
 * @param facts further trailers, in order; one with an empty value is left out
 */
public record Run(String id, String holder, List<Map.Entry<String, String>> facts) {
    String trailers() {
        return Stream.concat(Stream.of(Map.entry("Run", id), Map.entry("Holder", holder)), facts.stream())
                .filter(fact -> !fact.getValue().isEmpty())
                .map(fact -> fact.getKey() + ": " + Wording.oneLine(fact.getValue()) + "\n")
                .collect(joining());
    }
}
