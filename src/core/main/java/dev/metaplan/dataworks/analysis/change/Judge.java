package dev.metaplan.dataworks.analysis.change;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.AttachedToOthers;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.CustomAttributeSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.Comparison;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.compare.Versions;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Recomputed;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Effect;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Decides what a difference amounts to, and whether there is consent for it.
 *
 * @param estate what the files declare
 * @param renames old addresses to new ones, for the old ones that were managed
 */
public record Judge(Estate estate, Consents consents, Map<Address, Address> renames, Predicate<Address> shielded) {
    private static final Estate.KeyRule CARRIED_AS =
            resource -> AttachedToOthers.of(Kinds.of(resource.address())).carriedAs(resource.spec()).stream()
                    .toList();

    /** A judge that takes these addresses for protected as well, whatever their specs say. */
    public Judge protecting(Predicate<Address> addresses) {
        return new Judge(estate, consents, renames, addresses);
    }

    public static Judge of(Estate estate, List<Consent> consents, Predicate<Address> wasManaged) {
        Map<Address, Address> renames = new HashMap<>();
        for (Resource resource : estate.renamed()) {
            Node former = new ResourceSpec(resource.spec()).renamedFrom();
            if (wasManaged.test(Address.parse(former.text()))) {
                renames.put(Address.parse(former.text()), resource.address());
            }
        }
        return new Judge(estate, new Consents(consents), renames, address -> false);
    }

    public boolean allows(Consent.Verb verb, Address address) {
        return consents.allows(verb, address);
    }

    public Change requiring(Consent.Verb verb, Change change) {
        return allows(verb, change.address()) ? change : change.lacking(verb);
    }

    /** The address that this one takes over from. */
    public Optional<Address> predecessor(Address address) {
        return Optional.of(Address.parse(new ResourceSpec(estate.managedSpec(address))
                        .renamedFrom()
                        .text()))
                .filter(renames::containsKey);
    }

    /** Whether what left the files stays live. Declaring it external says so as clearly as consent does. */
    public boolean forgets(Address address) {
        return estate.find(address).isPresent() || consents.forgets(address);
    }

    public Change creation(Address address, Node spec) {
        Change change = withRisks(Change.of(address, Action.CREATE, fieldsOf(address, spec)));
        return predecessor(address)
                .map(old -> change.with(
                        Remark.Topic.NOTE, "Renamed from " + old + "; what people added to that is carried over."))
                .orElse(change);
    }

    /** For a {@code renamedFrom} that names none of the addresses that were there before. */
    public static String unknownFormerName(Address former, Collection<String> before) {
        return "'renamedFrom' names " + former + ", which was not deployed, and which no recent commit declares. "
                + Wording.suggest(former.toString(), before, "Correct it, or remove it.");
    }

    /** Judges the changes to a live object. The plain action holds unless a field forces a replacement or is blocked. */
    public Change edit(Address address, Action plain, List<FieldChange> fields, List<Node> before) {
        List<String> forcing = paths(fields, Effect.REPLACE);
        Change change = withRisks(Change.of(address, forcing.isEmpty() ? plain : Action.REPLACE, fields))
                .with(
                        Remark.Topic.NOTE,
                        paths(fields, Effect.RELEASE).stream()
                                .map(path -> "DataWorks cannot take back " + path
                                        + ", so it stays and is no longer managed.")
                                .toList());
        List<String> impossible = paths(fields, Effect.BLOCKED);
        if (!impossible.isEmpty()) {
            change = change.with(
                    Remark.Topic.BLOCKED,
                    "DataWorks cannot make this change to " + String.join(", ", impossible) + ". "
                            + Reviewed.of(Kinds.of(address))
                                    .wayOut()
                                    .orElse("Undo the change, or declare a new "
                                            + Kinds.of(address).name()
                                            + " under another name, move its users over and delete this one."));
        }
        if (!forcing.isEmpty()) {
            Optional<Address> heir = heir(address, before.get(0));
            if (heir.isPresent()) {
                change = change.with(
                        Remark.Topic.BLOCKED,
                        "What it was is declared as " + heir.get()
                                + " now, and would be deleted. Give this one a new name.");
            }
            change = change.with(Remark.Topic.NOTE, "Replacement is forced by " + String.join(", ", forcing) + ".");
            change = requiring(Consent.Verb.REPLACE, guarded(change, Lists.plus(before, estate.managedSpec(address))));
        }
        return losing(overwriting(change, fields), narrowed(address, fields));
    }

    /** An attribute's values go with each type that it stops applying to. */
    private static List<String> narrowed(Address address, List<FieldChange> fields) {
        return fields.stream()
                .filter(field ->
                        Kinds.has(address, Capability.CLASSIFIES) && field.isUnder(CustomAttributeSpec.ENTITY_TYPES))
                .flatMap(field -> field.before().texts().stream().filter(type -> !covers(field.after(), type)))
                .map(type -> "every value of this attribute on " + type + "; no call lists them")
                .toList();
    }

    /** Whether a list of entity types has this one, by name or by a wildcard. */
    public static boolean covers(Node types, String type) {
        return types.texts().contains(type)
                || (!type.startsWith("custom_entity-")
                        && types.texts().contains("*" + type.substring(Math.max(0, type.lastIndexOf('-')))));
    }

    /** A rename is told as a creation, which would hide the columns that it removes, and their classifications. */
    public Change renaming(Change change, Node former) {
        Node wanted = estate.managedSpec(change.address());
        List<FieldChange> removed =
                Comparison.of(Kinds.of(change.address()).shape(), Versions.between(former, wanted)).changes().stream()
                        .filter(field -> field.effect() == Effect.REPLACE
                                && field.after().isAbsent())
                        .toList();
        return losing(
                withRisks(change, removed),
                FieldChange.describeBefore(removed.stream()
                        .filter(field ->
                                !field.before().get(Keys.CUSTOM_ATTRIBUTES).isEmpty())));
    }

    /**
     * The gate before every loss: what is lost is listed, and needs consent. A deletion or a replacement asks for its own,
     * which covers what it lists. Any other change needs consent to overwrite.
     */
    public Change losing(Change change, List<String> losses) {
        Change told = change.with(Remark.Topic.LOST, losses);
        return losses.isEmpty() || change.action().destroys() ? told : requiring(Consent.Verb.OVERWRITE, told);
    }

    /** Writing over what someone else set needs its own consent, also within a replacement. */
    public Change overwriting(Change change, List<FieldChange> fields) {
        List<FieldChange> theirs = fields.stream()
                .filter(field -> field.overwrites() && field.isWritten())
                .toList();
        if (theirs.isEmpty()) {
            return change;
        }
        String advice = fields.stream().anyMatch(field -> field.overwrites() && Hidden.occursIn(field.before()))
                ? "A secret there differs from its environment variable. If the variable has the new one, send it with -Ddataworks.rotate=<NAME>."
                : "To keep it, put it in the file.";
        String paths = theirs.stream().map(FieldChange::path).distinct().collect(joining(", "));
        Change told = losing(change, FieldChange.describeBefore(theirs.stream()));
        return requiring(
                Consent.Verb.OVERWRITE,
                told.with(Remark.Topic.RISK, "This overwrites what was set outside Git in " + paths + ". " + advice));
    }

    /** The declared resource that stands for the same live object as this spec of another address, if one does. */
    public Optional<Address> heir(Address address, Node spec) {
        return AttachedToOthers.of(Kinds.of(address))
                .carriedAs(spec)
                .flatMap(key -> estate.where(new Estate.Grouping(address.prefix(), CARRIED_AS), key).stream()
                        .map(Resource::address)
                        .filter(other -> !other.equals(address))
                        .findFirst());
    }

    /** Judges a resource that has left the files, given each version of it that we wrote. */
    public Change removal(Address address, List<Node> before) {
        if (forgets(address)) {
            Change forgotten = Change.of(address, Action.FORGET, List.of());
            return shielded.test(address) && estate.find(address).isEmpty()
                    ? forgotten.with(
                            Remark.Topic.BLOCKED,
                            "It has protect: true, and forgetting it would end that. Leave it out of the rollback with dataworks.only.")
                    : forgotten.with(Remark.Topic.NOTE, "It stays in DataWorks and is no longer managed here.");
        }
        Node last = before.stream().filter(Node::isKnown).findFirst().orElse(Scalar.ABSENT);
        Optional<Address> heir = heir(address, last);
        if (heir.isPresent()) {
            return Change.of(address, Action.FORGET, List.of())
                    .with(Remark.Topic.NOTE, "It stays, and is declared as " + heir.get() + " now.");
        }
        Change change = guarded(
                Change.of(
                        address,
                        Action.DELETE,
                        new Recomputed<>(() -> fieldsOf(address, last).stream()
                                .map(FieldChange::reversed)
                                .toList())),
                before);
        Address successor = renames.get(address);
        if (consents.contradict(address)) {
            return change.with(
                    Remark.Topic.BLOCKED, "There is consent both to delete it and to forget it. Remove one of them.");
        } else if (isStillUsed(address)) {
            return change.with(
                    Remark.Topic.BLOCKED,
                    Kinds.dependents(estate, address).get(0).address()
                            + " still uses it. Change that too, or declare this one external.");
        } else if (successor != null) {
            return guarded(change, List.of(estate.managedSpec(successor)))
                    .with(Remark.Topic.NOTE, "Renamed to " + successor + ", and deleted once that is complete.");
        }
        return requiring(
                Consent.Verb.DELETE,
                Kinds.of(address).has(Capability.OVERLAY)
                        ? change.with(Remark.Topic.NOTE, "Only these fields are cleared; the table is not touched.")
                        : change);
    }

    /** Whether the files still name something that has left them. For most kinds, validation sees to that. */
    public boolean isStillUsed(Address address) {
        return Kinds.has(address, Capability.OPTIONAL)
                && !Kinds.dependents(estate, address).isEmpty();
    }

    /** Blocks a change that cannot go together with the others. */
    public UnaryOperator<Change> together(List<Change> changes) {
        Map<String, Address> deleted = changes.stream()
                .filter(change -> change.action() == Action.DELETE)
                .map(Change::address)
                .collect(toMap(Address::folded, address -> address, (first, second) -> first));
        Map<Address, Address> forgottenChild = new HashMap<>();
        changes.stream()
                .filter(change -> change.action() == Action.FORGET && forgets(change.address()))
                .map(Change::address)
                .forEach(child ->
                        Kinds.of(child).parent(child).ifPresent(parent -> forgottenChild.putIfAbsent(parent, child)));
        return change -> {
            Address twin = deleted.get(change.address().folded());
            if (twin != null && !twin.equals(change.address())) {
                return change.with(
                        Remark.Topic.BLOCKED,
                        "It differs from " + twin
                                + " only by case, which DataWorks may ignore: deleting one could delete the other. Rename it in two deploys, through a third name.");
            }
            Address child = forgottenChild.get(change.address());
            return child != null && change.action() == Action.DELETE
                    ? change.with(Remark.Topic.BLOCKED, child + " stays in it. Forget both, or delete both.")
                    : change;
        };
    }

    private Change guarded(Change change, List<Node> versions) {
        boolean isProtected = shielded.test(change.address())
                || versions.stream()
                        .anyMatch(spec -> new ResourceSpec(spec).protect().isTrue());
        return isProtected
                ? change.with(
                        Remark.Topic.BLOCKED,
                        "It has protect: true, and this change would delete it. Undo the change, or first deploy one that only removes the protection.")
                : change;
    }

    private Change withRisks(Change change) {
        boolean isHarmless =
                change.action() == Action.CREATE && !Kinds.of(change.address()).has(Capability.MOVES_DATA);
        return isHarmless ? change : withRisks(change, change.fields());
    }

    private Change withRisks(Change change, List<FieldChange> fields) {
        Reviewed kind = Reviewed.of(Kinds.of(change.address()));
        Node wanted = estate.managedSpec(change.address());
        return change.with(
                Remark.Topic.RISK,
                fields.stream()
                        .flatMap(field -> kind.risks(field, wanted).stream())
                        .toList());
    }

    /** Each field of a spec, as if it were added. */
    public static List<FieldChange> fieldsOf(Address address, Node spec) {
        return new Recomputed<>(() ->
                Comparison.of(Kinds.of(address).shape(), Versions.between(Scalar.ABSENT, spec)).changes().stream()
                        .map(field -> new FieldChange(
                                field.steps(), field.path(), Scalar.ABSENT, field.after(), Effect.UPDATE, false))
                        .toList());
    }

    private static List<String> paths(List<FieldChange> fields, Effect effect) {
        return fields.stream()
                .filter(field -> field.effect() == effect)
                .map(FieldChange::path)
                .distinct()
                .toList();
    }
}
