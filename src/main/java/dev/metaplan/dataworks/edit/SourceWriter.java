package dev.metaplan.dataworks.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.finding.Failure;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Writes to the source directory. A file is always whole: it is written beside its place, and then renamed. */
public final class SourceWriter {
    private final SourceDirectory directory;

    public SourceWriter(SourceDirectory directory) {
        this.directory = directory;
    }

    /** The name is relative to the source directory. It fails if the file exists. */
    public void create(String name, String text) {
        Path file = directory.path().resolve(name);
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.move(Files.write(draftOf(file), text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW), file);
        } catch (IOException e) {
            throw new Failure("Cannot write " + directory.pathOf(name) + ": " + e, e);
        }
    }

    /** No file is replaced until all are drafted, and none has changed since it was read. */
    public void write(Rewrite rewrite) {
        Map<Path, Path> drafts = new HashMap<>();
        try {
            try {
                for (Rewrite.FileChange change : rewrite.files()) {
                    checkUnchanged(change.before());
                    if (change.after().isPresent()) {
                        Path file = locate(change.before());
                        Path draft = draftOf(file);
                        drafts.put(file, draft);
                        // The copy brings the file's permissions.
                        Files.write(
                                Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES),
                                change.after().get().content());
                    }
                }
                for (Rewrite.FileChange change : rewrite.files()) {
                    checkUnchanged(change.before());
                    Path file = locate(change.before());
                    if (change.after().isPresent()) {
                        Files.move(requireNonNull(drafts.get(file)), file, StandardCopyOption.ATOMIC_MOVE);
                    } else {
                        Files.delete(file);
                    }
                }
            } finally {
                for (Path draft : drafts.values()) {
                    Files.deleteIfExists(draft);
                }
            }
        } catch (IOException e) {
            throw new Failure(
                    "Cannot update the files: " + e + ". Each file is whole. Mend the cause and run it again.", e);
        }
    }

    private void checkUnchanged(SourceFile read) throws IOException {
        Path file = locate(read);
        if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), read.content())) {
            throw new Failure(
                    read.path()
                            + " has changed on disk since it was read, or is not checked out. It is left as it is. Run it again.");
        }
    }

    /** Through a URI, because not every locale can make a path of any name. */
    private Path locate(SourceFile file) {
        String name = file.path().substring(directory.pathOf("").length());
        return Path.of(URI.create(directory.path().toUri()
                + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/")));
    }

    /** The loader passes over it, should the run be killed before it is renamed. */
    private static Path draftOf(Path file) {
        return file.resolveSibling(UUID.randomUUID() + ".draft");
    }
}
