package dev.metaplan.dataworks.text.source;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Files that are written beside their places and then renamed, so that each is always whole. Those that are not renamed are
 * deleted, also when the process is told to stop.
 */
public final class Drafts implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("dataworks-[-0-9a-f]{36}\\.draft");

    private final List<Path> drafts = new ArrayList<>();
    private final Thread hook = new Thread(this::discard, "dataworks-drafts");
    private boolean discarded;

    /** Work on files. */
    public interface Step {
        void run() throws IOException;
    }

    /** What a draft is to hold. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public Drafts() {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            discarded = true;
        }
    }

    /** Deletes what a run has left that was killed with no time to tidy up. It follows no link below the folder. */
    public static void sweep(Path folder, int depth) throws IOException {
        Files.walkFileTree(folder.toRealPath(), Set.of(), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (NAME.matcher(String.valueOf(file.getFileName())).matches()) {
                    Files.deleteIfExists(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** Writes one file, so that a reader finds either all of the old one or all of the new. */
    public static void replace(Path file, Content content) throws IOException {
        try (var drafts = new Drafts()) {
            drafts.moveIntoPlace(drafts.write(file, content), file);
        }
    }

    public void moveIntoPlace(Path draft, Path file) throws IOException {
        inOneGo(() -> Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
    }

    /** Returns the draft for this file. */
    public Path write(Path file, Content content) throws IOException {
        Path draft = file.resolveSibling("dataworks-" + UUID.randomUUID() + ".draft");
        inOneGo(() -> {
            drafts.add(draft);
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                // The copy brings the file's permissions.
                Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            } else {
                Files.createFile(draft);
            }
        });
        // This does not create it again, should it have been discarded by now.
        try (var out = new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.TRUNCATE_EXISTING))) {
            content.writeTo(out);
        }
        return draft;
    }

    /** A process that is told to stop does all of the step, or none of it. */
    public synchronized void inOneGo(Step step) throws IOException {
        if (discarded) {
            throw new IOException("the run was told to stop");
        }
        step.run();
    }

    private synchronized void discard() {
        discarded = true;
        for (Path draft : drafts) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException e) {
                // The next run sweeps it away.
            }
        }
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            // The hook has nothing left to do.
        }
    }
}
