package dev.metaplan.dataworks.analysis.change;

import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Recomputed;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One resource's change.
 *
 * @param missing the consent that it needs and does not have
 * @param advised the consent that it may turn out to need, which only the service can tell
 */
public record Change(
        Address address,
        Action action,
        List<FieldChange> fields,
        List<Consent.Verb> missing,
        List<Consent.Verb> advised,
        List<Remark> remarks) {

    public static Change of(Address address, Action action, List<FieldChange> fields) {
        return new Change(address, action, fields, List.of(), List.of(), List.of());
    }

    /** A blocker also makes the action {@code blocked}; consent would then be of no use, so none is asked for. */
    public Change with(Remark.Topic topic, Collection<String> texts) {
        List<Remark> all = Stream.concat(remarks.stream(), texts.stream().map(text -> new Remark(topic, text)))
                .distinct()
                .sorted(Comparator.comparing(Remark::topic))
                .toList();
        boolean blocks = topic == Remark.Topic.BLOCKED && !texts.isEmpty();
        return new Change(
                address,
                blocks ? Action.BLOCKED : action,
                fields,
                blocks ? List.of() : missing,
                blocks ? List.of() : advised,
                all);
    }

    public Change with(Remark.Topic topic, String text) {
        return with(topic, List.of(text));
    }

    Change lacking(Consent.Verb verb) {
        return action == Action.BLOCKED || missing.contains(verb)
                ? this
                : new Change(address, action, fields, Lists.plus(missing, verb), advised, remarks);
    }

    public Change advising(Consent.Verb verb) {
        return new Change(address, action, fields, missing, List.of(verb), remarks);
    }

    /** The same change, told under another address and in part. */
    public Change told(Address other, List<FieldChange> someFields, List<Remark> someRemarks) {
        return new Change(other, action, someFields, missing, advised, someRemarks);
    }

    public List<String> remarks(Remark.Topic topic) {
        return remarks.stream()
                .filter(remark -> remark.topic() == topic)
                .map(Remark::text)
                .toList();
    }

    /** As it may be shown. */
    public Change masked() {
        return told(
                new Address(address.prefix(), SecretText.masked(address.path())),
                new Recomputed<>(() -> fields.stream().map(FieldChange::masked).toList()),
                remarks.stream()
                        .map(remark -> new Remark(remark.topic(), SecretText.masked(remark.text())))
                        .toList());
    }

    public boolean isRefused() {
        return action == Action.BLOCKED || !missing.isEmpty();
    }
}
