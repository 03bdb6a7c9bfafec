package dev.metaplan.dataworks.deploy.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.model.call.Batching;
import dev.metaplan.dataworks.model.call.Creator;
import dev.metaplan.dataworks.model.call.Found;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.RunState;
import dev.metaplan.dataworks.model.call.Runner;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.call.Updater;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.WrittenInTwoSteps;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.ledger.Pending;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.Comparison;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.compare.Versions;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The calls that a deploy takes when nothing goes wrong. Waiting for jobs is not counted.
 *
 * @param writes how many of each action
 * @param reads to plan, to plan again what is no longer fresh, and to check the writes
 */
public record Forecast(Map<String, Integer> writes, int reads) {

    /** For a plan that has just been made, as a deploy first makes the same calls. */
    public static Forecast of(Plan plan, Planner planner) {
        Service service = planner.service();
        Map<String, Integer> writes = new TreeMap<>();
        Consumer<Call> count = call -> writes.merge(call.action(), 1, Integer::sum);
        Set<Call> creates = new HashSet<>();
        Map<Address, Integer> costs = new HashMap<>();
        int reads = service.client().callsMade();
        for (Kind kind : Kinds.DEPLOYED) {
            Remote remote = service.remote(kind);
            List<Planned> items = plan.items().stream()
                    .filter(item -> item.kind().equals(kind) && item.change().action() != Action.BLOCKED)
                    .toList();
            Batching batching = Creator.batchingOf(remote);
            for (List<Planned> batch :
                    batches(items.stream().filter(Planned::deletes).toList(), batching, batching.deletes())) {
                Creator.of(remote)
                        .delete(batch.stream()
                                .map(item ->
                                        new Found(item.address(), item.live().orElseThrow()))
                                .toList())
                        .forEach(count);
                reads += batch.size();
            }
            for (List<Planned> batch :
                    batches(items.stream().filter(Planned::creates).toList(), batching, batching.creates())) {
                count.accept(Creator.of(remote)
                        .create(batch.stream()
                                .map(item -> new Resource(item.address(), item.target(), false))
                                .toList()));
            }
            for (Planned item : items) {
                List<Step> updates = updates(item, remote);
                // Lineage between two replaced objects is carried by both, and put back by the first.
                updates.stream()
                        .map(Step::call)
                        .filter(call -> call.nature() != Call.Nature.CREATE || creates.add(call))
                        .forEach(count);
                int looks = readsBack(item, remote, !updates.isEmpty());
                costs.put(item.address(), looks + updates.size() + (item.deletes() ? 1 : 0));
                reads += looks;
                Runner.of(remote).ifPresent(runner -> stopAndStart(item, runner).forEach(count));
            }
        }
        return new Forecast(writes, reads + secondLooks(plan, planner, costs));
    }

    /** After a creation and after updates. A part that waits for other resources is looked at before and after it is written. */
    private static int readsBack(Planned item, Remote remote, boolean updated) {
        Node before = item.live().<Node>map(Live::spec).orElse(Scalar.ABSENT);
        boolean waits = item.writes()
                && !item.target().isEmpty()
                && !WrittenInTwoSteps.of(item.kind())
                        .interim(before, item.target())
                        .equals(item.target());
        return remote.readCost(item.target()) * ((item.creates() ? 1 : 0) + (updated ? 1 : 0) + (waits ? 2 : 0));
    }

    /** An object is planned again if its turn comes long after it was read. Deletions come last. */
    private static int secondLooks(Plan plan, Planner planner, Map<Address, Integer> costs) {
        Service service = planner.service();
        Map<Address, Integer> reads = plan.items().stream().collect(toMap(Planned::address, Planned::reads));
        int looks = 0;
        int earlier = 0;
        for (Planned item : plan.items().stream()
                .filter(Planned::writes)
                .sorted(Comparator.comparing(item -> item.wanted().isAbsent()))
                .toList()) {
            if (service.timing().isStale(item.readAt().minus(service.client().timeFor(earlier + looks)))) {
                Address successor = planner.judge().renames().get(item.address());
                looks += item.live().isPresent() || item.mark().carried().isKnown()
                        ? item.reads() + reads.getOrDefault(successor, 0)
                        : item.kind().has(Capability.ALLOWS_NAMESAKES) ? 1 : 0;
            }
            earlier += costs.getOrDefault(item.address(), 0);
        }
        return looks;
    }

    /** A replacement goes by itself, so that nothing stays deleted while others are worked on. */
    public static List<List<Planned>> batches(List<Planned> items, Batching batching, int size) {
        Map<Boolean, List<Planned>> alone = items.stream()
                .collect(Collectors.partitioningBy(item -> item.change().action() == Action.REPLACE));
        return Stream.concat(
                        requireNonNull(alone.get(true)).stream().map(List::of),
                        batching.split(requireNonNull(alone.get(false)), Planned::address, size).stream())
                .toList();
    }

    private static List<Step> updates(Planned item, Remote remote) {
        if (item.updates()) {
            return Updater.of(remote)
                    .update(new Update(
                            item.address(),
                            item.live().orElseThrow(),
                            item.target(),
                            item.change().fields().stream()
                                    .filter(FieldChange::isWritten)
                                    .toList()));
        } else if (!item.creates()) {
            return List.of();
        }
        Mapping created = Creator.of(remote).createdPart(item.target());
        List<FieldChange> rest = Comparison.of(item.kind().shape(), Versions.between(created, item.target()))
                .written();
        return rest.isEmpty()
                ? List.of()
                : Updater.of(remote)
                        .update(new Update(
                                item.address(), Live.of(item.address().toString(), created), item.target(), rest));
    }

    private static List<Call> stopAndStart(Planned item, Runner runner) {
        boolean stops = item.interrupts(runner)
                && item.live().filter(live -> live.state() == RunState.RUNNING).isPresent();
        boolean starts = (stops || item.mark().start() != Pending.Start.NO)
                && item.change().action() != Action.DELETE;
        return Stream.concat(
                        stops ? Stream.of(runner.stop("0")) : Stream.empty(),
                        starts ? Stream.of(runner.start("0")) : Stream.empty())
                .toList();
    }

    public int total() {
        return reads + writes.values().stream().mapToInt(Integer::intValue).sum();
    }
}
