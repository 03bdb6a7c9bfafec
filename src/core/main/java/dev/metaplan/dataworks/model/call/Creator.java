package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import java.util.List;

/** The calls that create and delete. A kind that only sets fields on what exists has none. */
public interface Creator {
    static Creator of(Remote remote) {
        return (Creator) remote;
    }

    static Batching batchingOf(Remote remote) {
        return remote instanceof Creator creator ? creator.batching() : Batching.NONE;
    }

    default Batching batching() {
        return Batching.NONE;
    }

    Call create(List<Resource> batch);

    /** The part of a spec that its create call carries. Updates supply the rest. */
    default Mapping createdPart(Mapping spec) {
        return spec;
    }

    /** The last call is the one that deletes the objects themselves. */
    List<Call> delete(List<Found> batch);

    /** What a successful reply says about one item of the batch. */
    default Receipt receipt(Mapping reply, Address address) {
        return new Receipt("", "");
    }
}
