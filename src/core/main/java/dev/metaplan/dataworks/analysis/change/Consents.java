package dev.metaplan.dataworks.analysis.change;

import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.text.address.Address;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All the consent of one run. */
final class Consents {
    private static final int SPELT_OUT = 3;

    private final Map<String, List<Consent>> exact;
    private final List<Consent> patterns;

    Consents(List<Consent> all) {
        this.exact = all.stream()
                .filter(consent -> consent.pattern().isExact())
                .collect(groupingBy(consent -> consent.pattern().text()));
        this.patterns =
                all.stream().filter(consent -> !consent.pattern().isExact()).toList();
    }

    boolean allows(Consent.Verb verb, Address address) {
        return weight(verb, address) > 0;
    }

    /** Where both apply, forgetting wins, unless the consent to delete spells the address out and weighs more. */
    boolean forgets(Address address) {
        int forget = weight(Consent.Verb.FORGET, address);
        int delete = weight(Consent.Verb.DELETE, address);
        return forget > 0 && (delete < SPELT_OUT || delete < forget);
    }

    /** Whether the address is spelt out both to be deleted and to be forgotten, in the same place. */
    boolean contradict(Address address) {
        int delete = weight(Consent.Verb.DELETE, address);
        return delete >= SPELT_OUT && delete == weight(Consent.Verb.FORGET, address);
    }

    /** An address that is spelt out weighs more than a wildcard, and then the command line more than the file. */
    private int weight(Consent.Verb verb, Address address) {
        return Stream.concat(exact.getOrDefault(address.toString(), List.of()).stream(), patterns.stream())
                .filter(consent -> consent.covers(verb, address))
                .mapToInt(consent -> (consent.pattern().isFinite() ? SPELT_OUT : 1) + (consent.oneOff() ? 1 : 0))
                .max()
                .orElse(0);
    }
}
