package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.ledger.Ledger;
import dev.metaplan.dataworks.ledger.Snapshot;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.model.Consent;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.registry.Kinds;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses an entry of {@code dataworks.allow} that cannot have an effect. */
final class OneOffConsent {
    private OneOffConsent() {}

    /**
     * Consent need not be used: a job may not be running, a pipeline may be run again, and the modules and environments
     * of a release share one command line. It must only name something that a file or a ledger knows.
     */
    static void check(List<Consent> consents, Estate declared, Snapshot snapshot, Ledger ledger) {
        List<Consent> given = consents.stream().filter(Consent::oneOff).toList();
        if (given.isEmpty()) {
            return;
        }
        Set<Address> known = new HashSet<>(snapshot.entries().keySet());
        declared.all().forEach(resource -> known.add(resource.address()));
        boolean looked = false;
        for (Consent consent : given) {
            AddressPattern pattern = consent.pattern();
            consent.stillDeclared(declared).ifPresent(address -> {
                throw new Failure("dataworks.allow has " + quote(consent.toString()) + ", but the files still declare "
                        + address + ". Remove it from the files first.");
            });
            if (isWholeKind(pattern) || known.stream().anyMatch(pattern::matches)) {
                continue;
            } else if (!looked) {
                known.addAll(ledger.recentAddresses());
                looked = true;
            }
            if (known.stream().noneMatch(pattern::matches)) {
                throw new Failure("dataworks.allow has " + quote(consent.toString())
                        + ", which matches no address in the files or in a ledger. "
                        + Wording.suggest(
                                pattern.text(),
                                Stream.concat(
                                                known.stream().map(Address::toString),
                                                Kinds.prefixes().stream().map(kind -> kind + "/**"))
                                        .sorted()
                                        .toList(),
                                "Note that * stays within a segment and ** crosses them."));
            }
        }
    }

    /** Such as {@code job/**}, which a project without jobs may be given too. */
    private static boolean isWholeKind(AddressPattern pattern) {
        Address form = Address.parse(pattern.text());
        return pattern.text().equals("**")
                || (Kinds.prefixes().contains(form.prefix())
                        && (form.path().equals("**")
                                || (form.path().equals("*")
                                        && Kinds.of(form).identity().size() == 1)));
    }
}
