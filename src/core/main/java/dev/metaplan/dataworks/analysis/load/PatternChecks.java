package dev.metaplan.dataworks.analysis.load;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.check.RequiredMetadata;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Holds the address patterns of the project file against the resources. One for a kind that the project lacks can wait. */
final class PatternChecks {
    private PatternChecks() {}

    static void check(Settings settings, Map<String, Estate> estates, Findings findings) {
        settings.conventions().declared().get("require").items().stream()
                .flatMap(requirement -> requirement.get(RequiredMetadata.ADDRESSES).items().stream())
                .forEach(typed -> checkMatch(typed, candidates(typed, estates.values()), findings));
        // These also serve the removal of what has left the files.
        List<String> leaving = settings.allow().stream()
                .map(Settings.Allowance::consent)
                .filter(consent -> consent.verb() == Consent.Verb.DELETE)
                .map(consent -> consent.pattern().text())
                .toList();
        for (Node typed : settings.patterns()) {
            var pattern = new AddressPattern(typed.text());
            List<Address> candidates = candidates(typed, estates.values());
            if (candidates.stream().noneMatch(pattern::matches)
                    && leaving.stream().noneMatch(pattern::matches)) {
                checkMatch(typed, candidates, findings);
            }
        }
    }

    private static List<Address> candidates(Node typed, Collection<Estate> estates) {
        var kind = new AddressPattern(Address.parse(typed.text()).prefix().replaceFirst("\\*.*", "*"));
        return Kinds.prefixes().stream()
                .filter(kind::matches)
                .flatMap(prefix -> estates.stream().flatMap(estate -> estate.all(prefix).stream()))
                .map(Resource::address)
                .toList();
    }

    private static void checkMatch(Node typed, List<Address> candidates, Findings findings) {
        new AddressPattern(typed.text())
                .missIn(candidates)
                .filter(any -> !candidates.isEmpty())
                .ifPresent(miss -> findings.add(
                        Rule.UNMATCHED_PATTERN, typed.at(), quote(typed.text()) + " " + miss.what(), miss.hint()));
    }
}
