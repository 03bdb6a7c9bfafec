package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.compare.FieldChange;
import java.util.List;
import java.util.Optional;

/** Stops and starts the objects of a kind that runs. */
public interface Runner {
    /** The role of a remote whose objects run. */
    interface Source {
        Runner runner();
    }

    static Optional<Runner> of(Remote remote) {
        return remote instanceof Source source ? Optional.of(source.runner()) : Optional.empty();
    }

    boolean mustStopFor(List<FieldChange> changes);

    RunState state(String id);

    Call stop(String id);

    Call start(String id);
}
