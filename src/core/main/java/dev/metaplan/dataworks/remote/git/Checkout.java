package dev.metaplan.dataworks.remote.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/**
 * The repository around a source directory.
 *
 * @param prefix the source directory's path in the repository; empty at its root
 */
public record Checkout(Repository repository, Path workTree, SourceDirectory directory, String prefix)
        implements AutoCloseable {

    /** Git work that may fail on input or output. */
    public interface Work<T> {
        T run() throws IOException;
    }

    /** Git work that walks over commits. */
    public interface Walk<T> {
        T run(RevWalk walk) throws IOException;
    }

    public static Optional<Checkout> around(SourceDirectory directory) {
        Path real = reading(() -> directory.exists() ? directory.path().toRealPath() : directory.path());
        return WorkTrees.around(real)
                .map(root -> new Checkout(
                        Repositories.open(root), root, directory, SourceDirectory.slashes(root.relativize(real))));
    }

    /** The same repository around another folder, if that is inside it. Closing one closes both. */
    public Optional<Checkout> over(SourceDirectory other) {
        Path real = reading(() -> other.exists() ? other.path().toRealPath() : other.path());
        return Optional.of(real)
                .filter(path -> path.startsWith(workTree))
                .map(path ->
                        new Checkout(repository, workTree, other, SourceDirectory.slashes(workTree.relativize(path))));
    }

    /** Runs Git work, and turns its failures into advice. */
    public static <T> T reading(Work<T> work) {
        try {
            return work.run();
        } catch (MissingObjectException e) {
            throw new Failure(
                    "Git object " + e.getObjectId().name()
                            + " is not in this clone, as happens in a partial clone (--filter). Run: git fetch --refetch --no-filter origin",
                    e);
        } catch (IOException e) {
            throw new Failure("Cannot use the Git repository: " + e.getMessage(), e);
        }
    }

    /** The same on a walk over commits, which is closed afterwards. */
    public static <T> T walking(Repository repository, Walk<T> work) {
        return reading(() -> {
            try (var walk = new RevWalk(repository)) {
                return work.run(walk);
            }
        });
    }

    /** What a ref names. It reads no object, so it is quick in any repository. */
    public static Optional<ObjectId> idOf(Repository repository, String ref) {
        return reading(() -> Optional.ofNullable(repository.exactRef(ref)).map(Ref::getObjectId));
    }

    /** JGit opens a SHA-256 repository and then finds none of its objects. */
    public Checkout requireSha1() {
        if ("sha256".equalsIgnoreCase(repository.getConfig().getString("extensions", null, "objectFormat"))) {
            close();
            throw new Failure(
                    "This repository uses SHA-256 object ids, which JGit cannot read. Make a SHA-1 copy: git init --object-format=sha1 ../copy && git fast-export --all | git -C ../copy fast-import");
        }
        return this;
    }

    /** Empty if there is no such commit, as with HEAD before the first one. */
    public Optional<RevCommit> commit(String revision) {
        return reading(() -> {
            try (var walk = new RevWalk(repository)) {
                ObjectId id = repository.resolve(revision + "^{commit}");
                return id == null ? Optional.empty() : Optional.of(walk.parseCommit(id));
            } catch (MissingObjectException | RevisionSyntaxException e) {
                return Optional.empty();
            }
        });
    }

    /** The id that HEAD names, or empty. */
    public String headName() {
        return idOf(repository, Constants.HEAD).map(ObjectId::name).orElse("");
    }

    /** With origin first. */
    public List<String> remotes() {
        return repository.getRemoteNames().stream()
                .sorted(Comparator.comparing((String name) -> !name.equals("origin"))
                        .thenComparing(name -> name))
                .toList();
    }

    public boolean isShallow() {
        return reading(() -> !repository.getObjectDatabase().getShallowCommits().isEmpty());
    }

    /** A file of the work tree, as a commit has it. One outside the repository is as it is on disk. */
    public Optional<byte[]> contentAt(RevCommit commit, Path file) {
        return reading(() -> {
            Path real = Files.exists(file) ? file.toRealPath() : file;
            if (!real.startsWith(workTree)) {
                return Files.exists(real) ? Optional.of(Files.readAllBytes(real)) : Optional.empty();
            }
            try (TreeWalk found = TreeWalk.forPath(
                    repository, SourceDirectory.slashes(workTree.relativize(real)), commit.getTree())) {
                return found == null || found.isSubtree()
                        ? Optional.empty()
                        : Optional.of(repository.open(found.getObjectId(0)).getBytes());
            }
        });
    }

    /** The source files of a commit, ordered by path. A file on disk that has a blob's id stands in for reading it. */
    public List<SourceFile> filesAt(RevCommit commit, List<SourceFile> onDisk) {
        Map<String, SourceFile> known = onDisk.stream().collect(toMap(SourceFile::path, file -> file));
        return reading(() -> {
            List<SourceFile> files = new ArrayList<>();
            try (ObjectReader reader = repository.newObjectReader();
                    var walk = new TreeWalk(reader)) {
                ObjectId root = prefix.isEmpty() ? commit.getTree() : subtree(reader, commit);
                if (root == null) {
                    return files;
                }
                walk.addTree(root);
                while (walk.next()) {
                    if (walk.isSubtree()) {
                        if (directory.selection().mayHold(walk.getPathString())) {
                            walk.enterSubtree();
                        }
                        continue;
                    }
                    SourceFile same = known.get(directory.pathOf(walk.getPathString()));
                    if (same != null && ObjectId.fromRaw(same.blobId().array()).equals(walk.getObjectId(0))) {
                        files.add(same);
                    } else {
                        read(reader, walk.getPathString(), walk.getFileMode(0), walk.getObjectId(0))
                                .ifPresent(files::add);
                    }
                }
            }
            files.sort(Comparator.comparing(SourceFile::path));
            return files;
        });
    }

    boolean hasSourcesAt(RevCommit commit) {
        return prefix.isEmpty() || walking(repository, walk -> subtree(walk.getObjectReader(), commit) != null);
    }

    private @Nullable ObjectId subtree(ObjectReader reader, RevCommit commit) throws IOException {
        try (TreeWalk found = TreeWalk.forPath(reader, prefix, commit.getTree())) {
            return found != null && found.isSubtree() ? found.getObjectId(0) : null;
        }
    }

    private Optional<SourceFile> read(ObjectReader reader, String name, FileMode mode, ObjectId id) throws IOException {
        String path = directory.pathOf(name);
        if (FileMode.SYMLINK.equals(mode.getBits())) {
            return directory
                    .selection()
                    .link(path, name, new String(reader.open(id).getBytes(), UTF_8));
        } else if (FileMode.GITLINK.equals(mode.getBits())) {
            return Optional.of(SourceFile.unreadable(
                            path, "A submodule inside the source directory is not read from a commit"))
                    .filter(any -> directory.selection().mayHold(name));
        }
        return directory.selection().takes(name)
                ? Optional.of(SourceFile.read(path, reader.open(id).openStream()))
                : Optional.empty();
    }

    /** Takes each step of reading a file from a commit. */
    static void readHead(SourceDirectory directory) {
        around(directory).ifPresent(opened -> {
            try (opened) {
                opened.commit(Constants.HEAD)
                        .ifPresent(
                                head -> opened.contentAt(head, directory.path().resolve(SourceDirectory.PROJECT_FILE)));
            }
        });
    }

    static List<SourceFile> workingFiles(SourceDirectory directory, List<SourceFile> onDisk) {
        try (Checkout checkout = aroundIfReadable(directory)) {
            return checkout != null && new File(checkout.repository.getDirectory(), "info/sparse-checkout").exists()
                    ? checkout.withSkippedFiles(onDisk)
                    : onDisk;
        }
    }

    /** Validation needs no Git, so a worktree whose repository is out of reach, as in a container, is only a folder. */
    private static @Nullable Checkout aroundIfReadable(SourceDirectory directory) {
        try {
            return around(directory).orElse(null);
        } catch (Failure e) {
            return null;
        }
    }

    private List<SourceFile> withSkippedFiles(List<SourceFile> onDisk) {
        Map<String, SourceFile> files =
                onDisk.stream().collect(toMap(SourceFile::path, file -> file, (first, second) -> first, TreeMap::new));
        DirCache index;
        try {
            index = repository.readDirCache();
        } catch (IOException e) {
            throw new Failure(
                    "JGit cannot read this sparse checkout's index, so left-out files would look deleted. Run: git sparse-checkout reapply --no-sparse-index",
                    e);
        }
        return reading(() -> {
            try (ObjectReader reader = repository.newObjectReader()) {
                for (DirCacheEntry entry : index.getEntriesWithin(prefix)) {
                    String name = entry.getPathString().substring(prefix.isEmpty() ? 0 : prefix.length() + 1);
                    if (entry.isSkipWorkTree() && !files.containsKey(directory.pathOf(name))) {
                        read(reader, name, entry.getFileMode(), entry.getObjectId())
                                .ifPresent(file -> files.put(file.path(), file));
                    }
                }
            }
            return List.copyOf(files.values());
        });
    }

    @Override
    public void close() {
        repository.close();
    }
}
