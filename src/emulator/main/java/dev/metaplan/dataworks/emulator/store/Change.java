package dev.metaplan.dataworks.emulator.store;

import org.jspecify.annotations.Nullable;

/** One row written or removed. A null side means that the row is absent. */
public record Change<T extends Row>(
        Shelf<T> shelf,
        String id,
        @Nullable T before,
        @Nullable T after) {

    /** Identifies the row across shelves. */
    public String address() {
        return shelf.name() + "/" + id;
    }

    /** Writes the earlier row back, as a new uncommitted change. */
    public void revert() {
        shelf.write(id, before);
    }

    void undo() {
        shelf.set(id, before);
    }
}
