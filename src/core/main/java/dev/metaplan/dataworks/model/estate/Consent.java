package dev.metaplan.dataworks.model.estate;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;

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

    /** Whether it names this address for deletion or forgetting, without a wildcard. */
    public boolean spellsOutRemovalOf(Address address) {
        return pattern.isFinite() && (verb == Verb.DELETE || verb == Verb.FORGET) && pattern.matches(address);
    }

    /** Why it must not stand beside the declaration of what it would remove. */
    public String objectionTo(Address declared) {
        return oneOff
                ? "dataworks.allow has " + quote(toString()) + ", but the files still declare " + declared
                        + ". Remove it from the files first."
                : "The files declare " + declared + ", so the standing consent " + quote(toString())
                        + " could only cover a later removal that nobody has reviewed. Remove that entry under allow, or narrow it.";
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
