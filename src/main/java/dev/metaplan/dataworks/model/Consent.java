package dev.metaplan.dataworks.model;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Wording;
import java.util.List;
import java.util.Optional;

/**
 * Permission for one sort of destructive step on the addresses that a pattern matches.
 *
 * @param oneOff whether it was given for this run alone, and not in the project file
 */
public record Consent(Verb verb, AddressPattern pattern, boolean oneOff) {
    public Consent(Verb verb, AddressPattern pattern) {
        this(verb, pattern, false);
    }

    /** What is permitted. */
    public enum Verb {
        DELETE,
        FORGET,
        REPLACE,
        OVERWRITE,
        RESTART
    }

    /** Reads the {@code dataworks.allow} property. */
    public static List<Consent> parse(String property) {
        return Wording.items(property).stream().map(Consent::parseEntry).toList();
    }

    private static Consent parseEntry(String entry) {
        String[] parts = entry.split(":", 2);
        for (Verb verb : Verb.values()) {
            if (parts.length == 2 && !parts[1].isBlank() && verb.name().equalsIgnoreCase(parts[0].strip())) {
                return new Consent(verb, new AddressPattern(parts[1].strip()), true);
            }
        }
        throw new Failure(
                "dataworks.allow cannot use " + quote(entry)
                        + ". Write delete, forget, replace, overwrite or restart, a colon and an address, as in delete:job/old_sync.");
    }

    /**
     * A declared resource that this consent spells out for deletion or forgetting. Such consent has no effect now, and
     * would later cover a removal that nobody has seen.
     */
    public Optional<Address> stillDeclared(Estate estate) {
        if (!pattern.isFinite() || (verb != Verb.DELETE && verb != Verb.FORGET)) {
            return Optional.empty();
        }
        Address form = Address.parse(pattern.text());
        return (pattern.isExact() ? estate.find(form).stream() : estate.all(form.prefix()).stream())
                .filter(resource ->
                        (verb == Verb.DELETE || !resource.external()) && pattern.matches(resource.address()))
                .map(Resource::address)
                .findFirst();
    }

    public boolean covers(Verb asked, Address address) {
        return verb == asked && pattern.matches(address);
    }

    /** As the property spells it. */
    @Override
    public String toString() {
        return Wording.word(verb) + ":" + pattern;
    }
}
