package dev.metaplan.dataworks.emulator.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A file with one JSON line for each commit. It outlives a killed process, but is not synced against power loss. */
final class Journal implements AutoCloseable {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Path file;
    private final FileChannel lock;
    private OutputStream out = OutputStream.nullOutputStream();

    private Journal(Path file, FileChannel lock) {
        this.file = file;
        this.lock = lock;
    }

    static Journal lock(Path directory) {
        try {
            Files.createDirectories(directory);
            FileChannel lock =
                    FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!acquire(lock)) {
                lock.close();
                throw new IllegalStateException("Another emulator is using " + directory + ". Stop it first.");
            }
            return new Journal(directory.resolve("journal.jsonl"), lock);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot keep the emulator's data in " + directory, e);
        }
    }

    private static boolean acquire(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    void replay(Consumer<JsonNode> restore) {
        if (Files.notExists(file)) {
            return;
        }
        // Unlike Files.newBufferedReader, this reader survives a character that a kill cut in half.
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            Iterator<String> lines = reader.lines().iterator();
            while (lines.hasNext()) {
                try {
                    restore.accept(MAPPER.readTree(lines.next()));
                } catch (JsonProcessingException e) {
                    // A kill can tear only the last line, whose call was never answered.
                    if (lines.hasNext()) {
                        throw damaged(e);
                    }
                } catch (IllegalArgumentException e) {
                    throw damaged(e);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
    }

    /** Replaces the file with these entries, and opens it for appending. */
    void rewrite(Stream<ObjectNode> entries) {
        Path draft = file.resolveSibling("journal.tmp");
        try {
            try (OutputStream compacted = new BufferedOutputStream(Files.newOutputStream(draft))) {
                entries.forEachOrdered(entry -> write(compacted, entry));
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            // A channel would close for good when a writing thread is interrupted.
            out = new FileOutputStream(file.toFile(), true);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }

    void append(ObjectNode entry) {
        write(out, entry);
    }

    @Override
    public void close() {
        try (lock) {
            out.close();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot close " + file, e);
        }
    }

    private void write(OutputStream target, ObjectNode entry) {
        try {
            target.write((MAPPER.writeValueAsString(entry) + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }

    private IllegalStateException damaged(Exception cause) {
        return new IllegalStateException(file + " is damaged. Delete it to start with an empty emulator.", cause);
    }
}
