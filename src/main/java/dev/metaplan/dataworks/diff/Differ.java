package dev.metaplan.dataworks.diff;

import dev.metaplan.dataworks.change.Action;
import dev.metaplan.dataworks.change.Change;
import dev.metaplan.dataworks.change.Flow;
import dev.metaplan.dataworks.change.Judge;
import dev.metaplan.dataworks.change.Remark;
import dev.metaplan.dataworks.compare.Comparison;
import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.compare.Versions;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.kind.Reviewed;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Consent;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One environment's changes between two declared states, judged as a deploy would judge them. */
public final class Differ {
    private Differ() {}

    /** The changes, the data flows that they touch, and the external resources that changed, each with the jobs that read it. */
    public record Result(List<Change> changes, List<Flow> flows, Map<Address, String> externals) {}

    public static Result compare(Estate base, Estate head, List<Consent> consents) {
        Judge judge =
                Judge.of(head, consents, address -> base.managedSpec(address).isKnown());
        List<Address> differing = Stream.concat(head.all().stream(), base.all().stream())
                .map(Resource::address)
                .filter(address -> !base.find(address).equals(head.find(address)))
                .distinct()
                .sorted(Kinds.ORDER)
                .toList();
        var impact = new Impact(base, head, differing);
        List<Change> changes = differing.stream()
                .flatMap(address -> judge(address, base, judge).stream())
                .map(impact::explain)
                .toList();
        Map<Address, String> externals = new LinkedHashMap<>();
        differing.stream()
                .filter(address -> base.managedSpec(address).isAbsent()
                        && head.managedSpec(address).isAbsent())
                .forEach(address -> externals.put(address, impact.readersOf(address)));
        return new Result(changes.stream().map(judge.together(changes)).toList(), impact.flows(changes), externals);
    }

    private static Optional<Change> judge(Address address, Estate base, Judge judge) {
        Node before = base.managedSpec(address);
        Node after = judge.estate().managedSpec(address);
        if (after.isAbsent()) {
            return before.isAbsent() ? Optional.empty() : Optional.of(judge.removal(address, List.of(before)));
        } else if (before.isAbsent()) {
            Change creation = judge.creation(address, after);
            return Optional.of(
                    base.find(address).isEmpty()
                            ? creation
                            : Change.of(address, Action.ADOPT, creation.fields())
                                    .with(Remark.Topic.NOTE, "It was someone else's, and is now managed here."));
        }
        List<FieldChange> fields = Comparison.of(Kinds.of(address).shape(), Versions.between(before, after))
                .changes();
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        Change change = judge.edit(address, Action.UPDATE, fields, List.of(before));
        return Optional.of(
                change.action() == Action.REPLACE
                        ? change.with(
                                Remark.Topic.LOST,
                                Reviewed.of(Kinds.of(address)).atRiskInReplacement())
                        : change);
    }
}
