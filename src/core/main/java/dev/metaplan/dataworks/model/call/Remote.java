package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The calls for one kind. It reads objects, but only describes a write and does not send it, so that a plan can show it.
 * Thread-safe.
 */
public interface Remote extends Preflight, Carrier {

    /** Empty only when the service says that there is no such object. Throws {@link Obstacle} if the address is ambiguous. */
    Optional<Live> read(Query query);

    /** Announces reads, for a kind that can serve many with one list call. */
    default void expect(List<Query> queries) {}

    /** The calls that one read of such an object takes, for estimates. */
    default int readCost(Node spec) {
        return 1;
    }

    /** One of each read that this kind adds, for {@code doctor}. Nothing has this name, so each finds nothing. */
    default List<Lookup> lookups(String name) {
        return List.of();
    }

    /** The objects of this kind that exist, for import. Instances are given as {@code type/instance}. */
    default List<Address> discover(List<String> instances) {
        return List.of();
    }

    /** Those of them that were built from a FileSpec. No call returns that, so they cannot be imported. */
    default Set<Address> scripted() {
        return Set.of();
    }

    /** For a kind that no call lists: the specs, without names, of its objects that hang on this one and that a file can declare. */
    default List<Mapping> around(String id, Consumer<String> note) {
        return List.of();
    }

    default Batching batching() {
        return Batching.NONE;
    }

    /** Never asked of a kind that only sets fields on what exists. */
    default Call create(List<Resource> batch) {
        throw new UnsupportedOperationException();
    }

    /** The part of a spec that its create call carries. Updates supply the rest. */
    default Mapping createdPart(Mapping spec) {
        return spec;
    }

    /** Never asked of a kind that is always replaced. */
    default List<Step> update(Update edit) {
        throw new UnsupportedOperationException();
    }

    /** The state to write first, where the rest must wait until all other resources are written. */
    default Mapping interim(Node live, Mapping target) {
        return target;
    }

    /** The last call is the one that deletes the objects themselves. Never asked where {@link #create} is not. */
    default List<Call> delete(List<Live> batch) {
        throw new UnsupportedOperationException();
    }

    /** What a successful reply says about one item of the batch. */
    default Receipt receipt(Mapping reply, Address address) {
        return Receipt.of("");
    }

    /** Present for a kind whose objects run. */
    default Optional<Runner> runner() {
        return Optional.empty();
    }
}
