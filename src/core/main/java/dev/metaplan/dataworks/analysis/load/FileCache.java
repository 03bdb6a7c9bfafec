package dev.metaplan.dataworks.analysis.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.text.source.Drafts;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * Keeps packed files between builds, under the bytes that they were read from. A project has one pack, which is replaced
 * whole, so parallel builds need no lock. A pack that cannot be read or written costs only time. Thread-safe.
 */
final class FileCache {
    private static final String ENDING = ".pack";
    private static final String UUID_GLOB = "????????-????-????-????-????????????";
    private static final long MOST_PACK_BYTES =
            Math.min(192 << 20, Runtime.getRuntime().maxMemory() / 6);
    private static final long MOST_FOLDER_BYTES = 512 << 20;
    private static final int KEY_BYTES = 21;
    private static final int SPARE_ENTRIES = 100;
    // Parsing a file costs about as much as writing this many entries, so a few new files are not worth a new pack.
    private static final int WRITES_PER_PARSE = 100;

    private final Path pack;
    private final Map<ByteBuffer, byte[]> stored;
    private final Map<ByteBuffer, byte[]> used = new ConcurrentHashMap<>();
    private final AtomicInteger unsaved = new AtomicInteger();

    FileCache(Path folder, String project, String build) {
        this.pack = folder.resolve(UUID.nameUUIDFromBytes((project + "\n" + build).getBytes(UTF_8)) + ENDING);
        this.stored = read(pack);
    }

    /** The same bytes may mean other things as JSON and as YAML. */
    private static ByteBuffer keyOf(SourceFile file) {
        return ByteBuffer.allocate(KEY_BYTES).put(0, file.blobId().array()).put(KEY_BYTES - 1, (byte)
                (file.isJson() ? 1 : 0));
    }

    Optional<byte[]> find(SourceFile file) {
        ByteBuffer key = keyOf(file);
        Optional<byte[]> known = Optional.ofNullable(file.problem().isEmpty() ? stored.get(key) : null);
        known.ifPresent(bytes -> used.put(key, bytes));
        return known;
    }

    void keep(SourceFile file, byte[] bytes) {
        used.put(keyOf(file), bytes);
        unsaved.incrementAndGet();
    }

    /** Writes what this build used. Some older entries stay, for the base of a diff and for other branches. */
    synchronized void save() {
        if (unsaved.get() <= used.size() / WRITES_PER_PARSE) {
            return;
        }
        unsaved.set(0);
        Map<ByteBuffer, byte[]> entries = new LinkedHashMap<>(used);
        stored.entrySet().stream()
                .filter(entry -> !used.containsKey(entry.getKey()))
                .limit(used.size() / 2 + SPARE_ENTRIES)
                .forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        try {
            Path folder = Files.createDirectories(requireNonNull(pack.getParent()));
            Drafts.replace(pack, out -> write(entries, out));
            trim(folder);
        } catch (IOException e) {
            // The next build parses these files again.
        }
    }

    /** Each entry that fits as its key, length and bytes, and then a checksum of them all. */
    private static void write(Map<ByteBuffer, byte[]> entries, OutputStream file) throws IOException {
        var sum = new CRC32();
        var out = new DataOutputStream(new CheckedOutputStream(file, sum));
        for (Map.Entry<ByteBuffer, byte[]> entry : entries.entrySet()) {
            if (out.size() + KEY_BYTES + Integer.BYTES + entry.getValue().length + Long.BYTES <= MOST_PACK_BYTES) {
                out.write(entry.getKey().array());
                out.writeInt(entry.getValue().length);
                out.write(entry.getValue());
            }
        }
        out.writeLong(sum.getValue());
    }

    private static Map<ByteBuffer, byte[]> read(Path pack) {
        Map<ByteBuffer, byte[]> entries = new LinkedHashMap<>();
        try {
            var in = ByteBuffer.wrap(Files.size(pack) > MOST_PACK_BYTES ? new byte[0] : Files.readAllBytes(pack));
            int end = in.limit() - Long.BYTES;
            var sum = new CRC32();
            sum.update(in.array(), 0, Math.max(0, end));
            if (end > 0 && in.getLong(end) == sum.getValue()) {
                while (in.position() < end) {
                    entries.put(ByteBuffer.wrap(take(in, KEY_BYTES)), take(in, in.getInt()));
                }
            }
            return entries;
        } catch (IOException e) {
            return Map.of();
        }
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    /** The oldest packs go first, and the drafts of killed builds like them. The folder may hold a user's files too, so only names of our own form are touched. */
    private static void trim(Path folder) throws IOException {
        Map<File, Long> written = new HashMap<>();
        try (var packs =
                Files.newDirectoryStream(folder, "{" + UUID_GLOB + ENDING + ",dataworks-" + UUID_GLOB + ".draft}")) {
            packs.forEach(file -> written.put(file.toFile(), file.toFile().lastModified()));
        }
        long total = 0;
        for (File file : written.keySet().stream()
                .sorted(Comparator.comparing((File file) -> written.getOrDefault(file, 0L))
                        .reversed())
                .toList()) {
            total += file.length();
            if (total > MOST_FOLDER_BYTES) {
                Files.deleteIfExists(file.toPath());
            }
        }
    }
}
