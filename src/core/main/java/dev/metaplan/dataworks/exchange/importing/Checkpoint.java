package dev.metaplan.dataworks.exchange.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** The addresses that an unfinished import has written, which the next run need not read again. Thread-safe. */
public final class Checkpoint {
    private final Path file;
    private final Set<String> earlier;

    public Checkpoint(Path file) {
        this.file = file;
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            this.earlier = Files.exists(file)
                    ? new String(Files.readAllBytes(file), UTF_8).lines().collect(toSet())
                    : Set.of();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    boolean has(Address address) {
        return earlier.contains(address.toString());
    }

    synchronized void add(Address address) {
        try {
            Files.write(file, (address + "\n").getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void finish() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Failure failure(IOException e) {
        return new Failure("Cannot keep the import's progress in " + file + ": " + e, e);
    }
}
