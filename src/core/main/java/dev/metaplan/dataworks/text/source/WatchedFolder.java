package dev.metaplan.dataworks.text.source;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of one directory, and the parts of it that have been touched since they were read. */
final class WatchedFolder {
    private static final Path WHOLE = Path.of("");

    private final SourceDirectory directory;
    private final WatchService service;
    private final Map<WatchKey, Path> folders = new HashMap<>();
    private final NavigableMap<String, SourceFile> files = new TreeMap<>();
    private final Set<Path> touched = new LinkedHashSet<>();
    private Optional<Object> identity = Optional.empty();

    WatchedFolder(SourceDirectory directory, WatchService service) {
        this.directory = directory;
        this.service = service;
        refresh();
    }

    List<SourceFile> files() {
        return List.copyOf(files.values());
    }

    int touched() {
        return touched.size();
    }

    /** The key may be of another directory. It is no longer valid once its folder is gone. */
    void note(WatchKey key, List<WatchEvent<?>> events, boolean valid) {
        Path folder = folders.get(key);
        if (folder == null) {
            return;
        }
        // An event with no name says that others were lost.
        events.forEach(event -> touched.add(event.context() instanceof Path name ? folder.resolve(name) : folder));
        if (!valid) {
            folders.remove(key);
            touched.add(folder);
        }
    }

    /** Says whether any file is now different. */
    boolean refresh() {
        // Nothing reports that the directory itself has come back, or has been replaced.
        Optional<Object> now = identity();
        boolean whole =
                touched.contains(WHOLE) || !now.equals(identity) || (now.isPresent() && !folders.containsValue(WHOLE));
        identity = now;
        boolean changed = false;
        try {
            for (Path part : whole ? Set.of(WHOLE) : touched) {
                changed |= update(part);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        touched.clear();
        return changed;
    }

    private Optional<Object> identity() {
        try {
            return Optional.of(Objects.requireNonNullElse(
                    Files.readAttributes(directory.path(), BasicFileAttributes.class)
                            .fileKey(),
                    WHOLE));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Folders are watched before they are read, so that no file can slip in between. */
    private boolean update(Path part) throws IOException {
        if (directory.exists()) {
            watch(directory.path().toRealPath(), part);
        }
        String path = directory.pathOf(part);
        Map<String, SourceFile> below = part.equals(WHOLE) ? files : files.subMap(path + '/', path + (char) ('/' + 1));
        Map<String, SourceFile> old = new HashMap<>(below);
        below.clear();
        Optional.ofNullable(files.remove(path)).ifPresent(file -> old.put(path, file));
        boolean changed = false;
        for (SourceFile file : directory.read(part)) {
            SourceFile before = old.remove(file.path());
            changed |= !file.equals(before);
            files.put(file.path(), before != null && file.equals(before) ? before : file);
        }
        return changed || !old.isEmpty();
    }

    private void watch(Path root, Path part) throws IOException {
        Path folder = root.resolve(part);
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && directory.selection().mayHold(SourceDirectory.slashes(part))) {
            try (Stream<Path> children = Files.list(folder)) {
                folders.put(folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE), part);
                for (Path child : children.toList()) {
                    watch(root, root.relativize(child));
                }
            } catch (FileSystemException e) {
                // It is gone by now, or reading it reports the cause.
            }
        }
    }
}
