package dev.metaplan.dataworks.emulator.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All state, with changes that can be undone until they are committed. Not thread-safe. */
public final class Store implements AutoCloseable {
    /** Past 32 bits, so that a client that keeps an id in an int is found out. */
    private static final long ID_BASE = 10_000_000_000L;

    private final ObjectMapper mapper = new ObjectMapper();
    private final Map<String, Shelf<?>> shelves = new LinkedHashMap<>();
    private final List<Change<?>> uncommitted = new ArrayList<>();
    private long lastTime;
    private long lastId = ID_BASE;
    private @Nullable Journal journal;

    public <T extends Row> Shelf<T> shelf(String name, Class<T> type) {
        Shelf<T> shelf = new Shelf<>(name, type, uncommitted::add);
        shelves.put(name, shelf);
        return shelf;
    }

    /** Loads what the directory holds and keeps later commits there. Declare every shelf first. */
    public void persistIn(Path directory) {
        Journal opened = Journal.lock(directory);
        journal = opened;
        opened.replay(this::restore);
        Stream<ObjectNode> rows = shelves.values().stream().flatMap(this::snapshot);
        opened.rewrite(Stream.concat(Stream.of(entry(List.of())), rows));
    }

    /** Epoch milliseconds, later than every earlier answer. */
    public long nextTime() {
        lastTime = Math.max(lastTime + 1, System.currentTimeMillis());
        return lastTime;
    }

    public long nextId() {
        return ++lastId;
    }

    /** Runs the work, and undoes its changes if it throws. Attempts nest. */
    public <T> T attempt(Supplier<T> work) {
        int mark = uncommitted.size();
        try {
            return work.get();
        } catch (RuntimeException e) {
            rollBackTo(mark);
            throw e;
        }
    }

    /** Runs the work and undoes its changes. */
    public <T> T dryRun(Supplier<T> work) {
        int mark = uncommitted.size();
        try {
            return work.get();
        } finally {
            rollBackTo(mark);
        }
    }

    /** Makes the changes so far permanent, all or none, and returns them in order. */
    public List<Change<?>> commit() {
        List<Change<?>> changes = List.copyOf(uncommitted);
        if (journal != null && !changes.isEmpty()) {
            journal.append(entry(changes));
        }
        uncommitted.clear();
        return changes;
    }

    @Override
    public void close() {
        if (journal != null) {
            journal.close();
        }
    }

    private void rollBackTo(int mark) {
        while (uncommitted.size() > mark) {
            uncommitted.remove(uncommitted.size() - 1).undo();
        }
    }

    private <T extends Row> Stream<ObjectNode> snapshot(Shelf<T> shelf) {
        return shelf.all().stream().map(row -> entry(List.of(new Change<>(shelf, row.id(), null, row))));
    }

    private ObjectNode entry(List<Change<?>> changes) {
        ObjectNode entry = mapper.createObjectNode().put("lastTime", lastTime).put("lastId", lastId);
        ArrayNode rows = entry.putArray("rows");
        for (Change<?> change : changes) {
            Row row = change.after();
            rows.addObject()
                    .put("shelf", change.shelf().name())
                    .put("id", change.id())
                    .putPOJO("row", row == null ? null : row.stored());
        }
        return entry;
    }

    private void restore(JsonNode entry) {
        lastTime = entry.required("lastTime").asLong();
        lastId = entry.required("lastId").asLong();
        for (JsonNode row : entry.required("rows")) {
            Shelf<?> shelf = shelves.get(row.required("shelf").asText());
            if (shelf == null) {
                throw new IllegalArgumentException("Unknown shelf " + row.get("shelf"));
            }
            shelf.restore(row.required("id").asText(), row.path("row"), mapper);
        }
    }
}
