package dev.metaplan.dataworks.analysis.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.text.document.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was learned from each file between builds, under the file's bytes. A project has one pack, which is replaced
 * whole, so parallel builds need no lock. A pack that cannot be read or written costs only time. Thread-safe.
 */
public final class FileCache {
    private static final String ENDING = ".pack";
    private static final long MOST_PACK_BYTES =
            Math.min(192 << 20, Runtime.getRuntime().maxMemory() / 6);
    private static final long MOST_FOLDER_BYTES = 512 << 20;
    private static final int ID_BYTES = 20;
    private static final int ENTRY_HEAD_BYTES = ID_BYTES + 1 + Integer.BYTES;
    private static final int SPARE_ENTRIES = 100;

    private final Path pack;
    private final Map<Key, byte[]> stored;
    private final Map<Key, byte[]> used = new ConcurrentHashMap<>();
    private volatile boolean grown;
    private volatile boolean hit;

    /** The same bytes may mean other things as JSON and as YAML. */
    private record Key(ByteBuffer blobId, boolean json) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && json == key.json && blobId.equals(key.blobId);
        }

        @Override
        public int hashCode() {
            return blobId.getInt(0);
        }
    }

    /** @param build differs for any two builds of the plugin that could read a file differently */
    public FileCache(Path folder, String project, String build) {
        this.pack = folder.resolve(UUID.nameUUIDFromBytes((project + "\n" + build).getBytes(UTF_8)) + ENDING);
        this.stored = read(pack);
    }

    private static Map<Key, byte[]> read(Path pack) {
        Map<Key, byte[]> entries = new LinkedHashMap<>();
        try {
            ByteBuffer in =
                    ByteBuffer.wrap(Files.size(pack) > MOST_PACK_BYTES ? new byte[0] : Files.readAllBytes(pack));
            if (in.remaining() < Long.BYTES || in.getLong() != checksum(in.duplicate())) {
                return Map.of();
            }
            while (in.hasRemaining()) {
                var key = new Key(ByteBuffer.wrap(take(in, ID_BYTES)), in.get() == 1);
                entries.put(key, take(in, in.getInt()));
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

    private static long checksum(ByteBuffer content) {
        var sum = new CRC32();
        sum.update(content);
        return sum.getValue();
    }

    DeclaredFile declare(SourceFile file) {
        var key = new Key(file.blobId(), file.isJson());
        byte[] known = file.problem().isEmpty() ? stored.get(key) : null;
        if (known != null) {
            hit = true;
            used.put(key, known);
            return CachedFile.read(file.path(), known);
        }
        DeclaredFile declared = DeclaredFile.of(file);
        byte[] bytes = CachedFile.write(declared).orElse(null);
        if (bytes == null) {
            return declared;
        }
        used.put(key, bytes);
        grown = true;
        // In this form its columns are packed.
        return CachedFile.read(file.path(), bytes);
    }

    boolean hasBeenHit() {
        return hit;
    }

    /** Writes what this build used. Some older entries stay, for the base of a diff and for other branches. */
    synchronized void save() {
        if (!grown) {
            return;
        }
        grown = false;
        Map<Key, byte[]> entries = new LinkedHashMap<>(used);
        stored.entrySet().stream()
                .filter(entry -> !used.containsKey(entry.getKey()))
                .limit(used.size() / 2 + SPARE_ENTRIES)
                .forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        Path draft = pack.resolveSibling(UUID.randomUUID() + ENDING);
        try {
            Path folder = Files.createDirectories(requireNonNull(pack.getParent()));
            Files.write(draft, packed(entries));
            Files.move(draft, pack, StandardCopyOption.ATOMIC_MOVE);
            trim(folder);
        } catch (IOException e) {
            draft.toFile().delete();
        }
    }

    private static byte[] packed(Map<Key, byte[]> entries) {
        long size = Long.BYTES;
        List<Map.Entry<Key, byte[]>> fitting = new ArrayList<>();
        for (Map.Entry<Key, byte[]> entry : entries.entrySet()) {
            if (size + ENTRY_HEAD_BYTES + entry.getValue().length <= MOST_PACK_BYTES) {
                size += ENTRY_HEAD_BYTES + entry.getValue().length;
                fitting.add(entry);
            }
        }
        ByteBuffer out = ByteBuffer.allocate((int) size).putLong(0);
        for (Map.Entry<Key, byte[]> entry : fitting) {
            out.put(entry.getKey().blobId().array())
                    .put((byte) (entry.getKey().json() ? 1 : 0))
                    .putInt(entry.getValue().length)
                    .put(entry.getValue());
        }
        return out.putLong(0, checksum(out.duplicate().position(Long.BYTES))).array();
    }

    /** The oldest packs go first. The folder may hold a user's files too, so only names of our own form are touched. */
    private static void trim(Path folder) throws IOException {
        Map<File, Long> written = new HashMap<>();
        try (var packs = Files.newDirectoryStream(folder, "????????-????-????-????-????????????" + ENDING)) {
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
