package dev.metaplan.dataworks.plan;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.change.Judge;
import dev.metaplan.dataworks.compare.Comparison;
import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.compare.Versions;
import dev.metaplan.dataworks.document.Json;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.kind.AttachedToOthers;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.ledger.Entry;
import dev.metaplan.dataworks.ledger.Pending;
import dev.metaplan.dataworks.ledger.Snapshot;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.remote.Carrier;
import dev.metaplan.dataworks.remote.Live;
import dev.metaplan.dataworks.remote.Obstacle;
import dev.metaplan.dataworks.remote.Query;
import dev.metaplan.dataworks.remote.Succession;
import dev.metaplan.dataworks.schema.Struct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out what a replacement or a rename takes along from the object that it deletes. */
final class Carrying {
    private final Service service;
    private final Snapshot ledger;
    private final Judge judge;
    private final Succession succession;
    private final SalvageSearch search;

    /**
     * The outcome for one address.
     *
     * @param target the file's values with everyone else's
     * @param restored the carried values that the live object still lacks
     * @param overridden what people set on a renamed object, and its successor will not have
     * @param saved what the ledger must hold until the target is verified; absent if nothing is carried
     */
    record Load(
            Mapping target,
            List<FieldChange> restored,
            List<FieldChange> overridden,
            Node saved,
            String generation,
            List<String> kept,
            List<String> lost) {}

    Carrying(Service service, Snapshot ledger, Judge judge, SalvageSearch search) {
        this.search = search;
        this.service = service;
        this.ledger = ledger;
        this.judge = judge;
        this.succession = new Succession(judge.renames(), retired());
    }

    /** Our own lineage that is being removed or changed must not come back with a replaced table. */
    private Set<String> retired() {
        Set<String> retired = new HashSet<>();
        for (Entry entry : ledger.entries().values()) {
            Kind kind = Kinds.of(entry.address());
            Node wanted = judge.estate().managedSpec(entry.address());
            if (wanted.isKnown() || !judge.forgets(entry.address())) {
                Optional<String> kept =
                        wanted.isKnown() ? AttachedToOthers.of(kind).carriedAs(wanted) : Optional.empty();
                entry.versions().stream()
                        .filter(spec -> spec.isKnown()
                                && !spec.equals(wanted)
                                && judge.heir(entry.address(), spec).isEmpty())
                        .map(AttachedToOthers.of(kind)::carriedAs)
                        .filter(key -> !key.equals(kept))
                        .forEach(key -> key.ifPresent(retired::add));
            }
        }
        return retired;
    }

    /** Reads all that deleting an object would take with it. */
    Optional<Live> salvage(Query query) {
        return service.read(query.toSalvage(search.of(query.address())));
    }

    Load load(Entry entry, Mapping wanted, Optional<Live> live, Optional<Comparison> comparison, boolean replaces) {
        Address address = entry.address();
        Struct shape = Kinds.of(address).shape();
        Mapping own = comparison.map(Comparison::target).orElse(wanted);
        Optional<Comparison> resumed = unfinished(entry, live).map(saved -> over(shape, entry, wanted, saved));
        Optional<Comparison> prevailing =
                resumed.filter(any -> entry.pending().orElseThrow().prevails());
        Mapping held = prevailing
                .map(saved -> Comparison.filledFrom(shape, own, saved.target()))
                .orElse(own);
        List<Comparison> sources = new ArrayList<>(prevailing.stream().toList());
        List<String> lost = new ArrayList<>();
        List<FieldChange> overridden = new ArrayList<>();
        judge.predecessor(address).map(ledger::entry).ifPresent(old -> {
            Optional<Live> former =
                    salvage(new Query(old.address(), old.id(), Scalar.ABSENT, old.versions(), Query.Purpose.SALVAGE));
            former.ifPresent(found -> {
                Comparison source = over(shape, old, wanted, found.spec());
                sources.add(source);
                overridden.addAll(overridden(shape, source, held, entry));
                lost.addAll(found.losses());
            });
            unfinished(old, former).ifPresent(saved -> sources.add(over(shape, old, wanted, saved)));
        });
        resumed.filter(any -> prevailing.isEmpty()).ifPresent(sources::add);
        if (sources.isEmpty() && !replaces) {
            return new Load(own, List.of(), List.of(), Scalar.ABSENT, "", List.of(), List.of());
        }

        // What the live object has wins over what was saved from an earlier one.
        Mapping target = own;
        for (Comparison source : sources) {
            target = Comparison.filledFrom(shape, target, source.target());
        }
        String generation =
                replaces && sources.isEmpty() ? live.map(Live::generation).orElse("") : "";
        if (replaces) {
            comparison.ifPresent(sources::add);
            live.ifPresent(found -> lost.addAll(found.losses()));
        }
        sources.forEach(source -> source.dropped()
                .forEach(field -> lost.add(
                        field.path() + " = " + Json.write(field.masked().before()))));
        overridden.stream()
                .filter(field -> !field.before().isEmpty())
                .forEach(field -> lost.add(
                        field.path() + " = " + Json.write(field.masked().before())));
        target = Carrier.of(service.remote(address)).carry(address, target, succession, lost::add);
        if (entry.pending().isPresent()) {
            target = withoutUndefined(address, wanted, target, lost);
        }
        List<FieldChange> restored = live.isEmpty() || replaces
                ? List.of()
                : Comparison.of(shape, new Versions(List.of(Scalar.ABSENT), List.of(target), target, own))
                        .written()
                        .stream()
                        .map(field -> new FieldChange(
                                field.steps(), field.path(), field.before(), field.after(), field.effect(), false))
                        .toList();
        List<FieldChange> foreign = Comparison.of(
                        shape, new Versions(List.of(Scalar.ABSENT), List.of(wanted), wanted, target))
                .foreign();

        foreign.stream().filter(FieldChange::mayHoldSecret).findFirst().ifPresent(field -> {
            throw new Obstacle(
                    field.path()
                            + " seems to hold a password that was set outside Git. Carrying it over would save it in the ledger. Remove it in the console first.");
        });
        List<String> kept = foreign.stream().flatMap(Carrying::describe).toList();
        return new Load(target, restored, overridden, target, generation, kept, lost);
    }

    /** The former object's values that give way to the file's, or to those of a successor that already exists. */
    private static List<FieldChange> overridden(Struct shape, Comparison former, Mapping own, Entry successor) {
        Function<Node, Stream<FieldChange>> lackedBy = other -> Comparison.of(
                shape, new Versions(List.of(Scalar.ABSENT), List.of(former.target()), former.target(), other))
                .written()
                .stream();
        // A value that was carried over, and then edited on the successor, is superseded and not lost.
        Node carried = successor.pending().map(Pending::carried).orElse(Scalar.ABSENT);
        Set<String> uncarried = lackedBy.apply(carried).map(FieldChange::path).collect(toSet());
        Stream<FieldChange> rivals = lackedBy.apply(own)
                .filter(field -> field.overwrites() && (carried.isAbsent() || uncarried.contains(field.path())))
                .map(FieldChange::reversed);
        return Stream.concat(former.written().stream().filter(FieldChange::overwrites), rivals)
                .toList();
    }

    /** A saved value whose definition has been deleted since would make every attempt to create the object fail. */
    private Mapping withoutUndefined(Address address, Mapping wanted, Mapping target, List<String> lost) {
        Kind kind = Kinds.of(address);
        List<Address> declared = kind.dependencies(address, wanted);
        Mapping kept = target;
        for (Address definition : kind.dependencies(address, target)) {
            if (!declared.contains(definition)
                    && service.read(new Query(definition, "", Scalar.ABSENT, List.of(), Query.Purpose.PLAN))
                            .isEmpty()) {
                kept = Carrier.of(service.remote(address)).withoutValuesOf(definition, kept, lost::add);
            }
        }
        return kept;
    }

    /** What an interrupted run saved, unless the object that it was saved from is still there to ask. */
    private static Optional<Node> unfinished(Entry entry, Optional<Live> live) {
        return entry.pending()
                .filter(mark -> mark.generation().isEmpty()
                        || live.filter(found -> found.generation().equals(mark.generation()))
                                .isEmpty())
                .map(Pending::carried)
                .filter(Node::isKnown);
    }

    private static Comparison over(Struct shape, Entry owner, Mapping wanted, Node saved) {
        return Comparison.of(shape, new Versions(owner.versions(), owner.versions(), wanted, saved));
    }

    /** Names a carried value, down to the keys of a mapping or the items of a list. */
    private static Stream<String> describe(FieldChange field) {
        Node value = field.before();
        List<String> items = value.items().stream()
                .map(item -> item.get("key").or(item.get("name")).text())
                .filter(name -> !name.isEmpty())
                .toList();
        if (!items.isEmpty()) {
            return items.stream().map(name -> field.path() + "[" + name + "]");
        }
        return value.entries().isEmpty() || field.path().endsWith("]")
                ? Stream.of(field.path())
                : value.entries().stream().map(entry -> field.path() + "." + entry.key());
    }
}
