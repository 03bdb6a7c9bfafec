package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.document.Node;
import java.util.List;
import java.util.Optional;

/**
 * Reads the objects of one kind. Its other calls are roles, such as {@link Creator} and {@link Updater}, which describe a
 * write and do not send it, so that a plan can show it. Thread-safe.
 */
public interface Remote {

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
}
