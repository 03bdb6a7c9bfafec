package dev.metaplan.dataworks.emulator;

import dev.metaplan.dataworks.emulator.store.Change;
import dev.metaplan.dataworks.emulator.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Writes that are applied, but that reads do not show yet. */
final class LateWrites {
    private static final class LateWrite {
        /** The first change to each row, which holds the row as it was before the write. */
        final Map<String, Change<?>> changes = new HashMap<>();

        int readsLeft;
    }

    private final Store store;
    private final List<LateWrite> hidden = new ArrayList<>();

    LateWrites(Store store) {
        this.store = store;
    }

    /** Hides a commit from this many reads. A row that it changes is no longer hidden for an earlier write. */
    void committed(List<Change<?>> changes, int reads) {
        for (LateWrite earlier : hidden) {
            changes.forEach(change -> earlier.changes.remove(change.address()));
        }
        if (reads > 0) {
            LateWrite write = new LateWrite();
            write.readsLeft = reads;
            changes.forEach(change -> write.changes.putIfAbsent(change.address(), change));
            hidden.add(write);
        }
        hidden.removeIf(write -> write.changes.isEmpty());
    }

    /** The outdated reply, if a hidden write makes a difference to this read. */
    Optional<Reply> staleReply(Supplier<Reply> read) {
        if (hidden.isEmpty()) {
            return Optional.empty();
        }
        Reply fresh = store.dryRun(read);
        List<LateWrite> relevant = hidden.stream()
                .filter(write -> !readBefore(List.of(write), read).equals(fresh))
                .toList();
        if (relevant.isEmpty()) {
            return Optional.empty();
        }
        relevant.forEach(write -> write.readsLeft--);
        hidden.removeIf(write -> write.readsLeft == 0);
        return Optional.of(readBefore(relevant, read));
    }

    private Reply readBefore(List<LateWrite> writes, Supplier<Reply> read) {
        return store.dryRun(() -> {
            writes.forEach(write -> write.changes.values().forEach(Change::revert));
            return read.get();
        });
    }
}
