package dev.metaplan.dataworks.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.api.Call;
import dev.metaplan.dataworks.change.Action;
import dev.metaplan.dataworks.compare.Comparison;
import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.compare.Versions;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.ledger.Pending;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.remote.Batching;
import dev.metaplan.dataworks.remote.Creator;
import dev.metaplan.dataworks.remote.Edit;
import dev.metaplan.dataworks.remote.Found;
import dev.metaplan.dataworks.remote.Live;
import dev.metaplan.dataworks.remote.Remote;
import dev.metaplan.dataworks.remote.RunState;
import dev.metaplan.dataworks.remote.Runner;
import dev.metaplan.dataworks.remote.Step;
import dev.metaplan.dataworks.remote.Updater;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The calls that carrying out a plan takes when nothing goes wrong. Waiting for jobs is not counted.
 *
 * @param writes how many of each action
 * @param reads to check the writes
 */
public record Forecast(Map<String, Integer> writes, int reads) {

    public static Forecast of(Plan plan, Service service) {
        List<Call> calls = new ArrayList<>();
        Set<Call> creates = new HashSet<>();
        int reads = 0;
        for (Kind kind : Kinds.ALL) {
            Remote remote = service.remote(kind);
            List<Planned> items = plan.items().stream()
                    .filter(item -> item.kind().equals(kind) && item.change().action() != Action.BLOCKED)
                    .toList();
            Batching batching = Creator.batchingOf(remote);
            for (List<Planned> batch :
                    batches(items.stream().filter(Planned::deletes).toList(), batching, batching.deletes())) {
                calls.addAll(Creator.of(remote)
                        .delete(batch.stream()
                                .map(item ->
                                        new Found(item.address(), item.live().orElseThrow()))
                                .toList()));
                reads += batch.size();
            }
            for (List<Planned> batch :
                    batches(items.stream().filter(Planned::creates).toList(), batching, batching.creates())) {
                calls.add(Creator.of(remote)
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
                        .forEach(calls::add);
                reads += remote.readCost(item.target()) * ((item.creates() ? 1 : 0) + (updates.isEmpty() ? 0 : 1));
                Runner.of(remote).ifPresent(runner -> calls.addAll(stopAndStart(item, runner)));
            }
        }
        return new Forecast(calls.stream().collect(toMap(Call::action, call -> 1, Integer::sum, TreeMap::new)), reads);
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
                    .update(new Edit(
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
                        .update(new Edit(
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
