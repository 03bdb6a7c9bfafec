package dev.metaplan.dataworks.text.source;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.text.finding.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The folder that holds a project's files.
 *
 * @param label its path relative to the project, with forward slashes
 * @param project the folder of the POM
 */
public record SourceDirectory(Path path, String label, Path project, FileChoice selection) {
    public static final String PROJECT_FILE = "dataworks.yaml";

    /** One that is its own project. */
    public SourceDirectory(Path path, String label) {
        this(path, label, path, FileChoice.DECLARATIONS);
    }

    /** The other files of the project that this takes. */
    public SourceDirectory beside(FileChoice others) {
        return new SourceDirectory(project, "", project, others);
    }

    /** Whether a path of the project is that of a file which it takes. */
    public boolean takes(String file) {
        String prefix = pathOf("");
        return file.startsWith(prefix) && selection.takes(file.substring(prefix.length()));
    }

    /** Whether a file is one of its own, or stands for something in it that cannot be read. Any other is code. */
    public boolean declares(SourceFile file) {
        return takes(file.path()) || (!file.problem().isEmpty() && file.path().startsWith(pathOf("")));
    }

    public static SourceDirectory of(Path project, Path directory) {
        Path base = project.toAbsolutePath().normalize();
        Path absolute = base.resolve(directory).normalize();
        return new SourceDirectory(absolute, slashes(base.relativize(absolute)), base, FileChoice.DECLARATIONS);
    }

    public static String slashes(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** The project-relative path of a name below this directory. */
    public String pathOf(String name) {
        return label.isEmpty() ? name : label + "/" + name;
    }

    public Optional<SourceFile> projectFileAmong(List<SourceFile> files) {
        String wanted = pathOf(PROJECT_FILE);
        return files.stream().filter(file -> file.path().equals(wanted)).findFirst();
    }

    public boolean exists() {
        return Files.isDirectory(path);
    }

    /** Every file that it takes below this directory, ordered by path. */
    public List<SourceFile> read() {
        return read(Path.of(""));
    }

    /** The same for one file or folder, which is given relative to this directory and need not exist. */
    public List<SourceFile> read(Path part) {
        if (!exists()) {
            return List.of();
        }
        try {
            var collector = new Collector(path.toRealPath());
            Files.walkFileTree(collector.root.resolve(part), collector);
            List<SourceFile> all = new ArrayList<>(collector.problems);
            all.addAll(collector.files.parallelStream().map(collector::read).toList());
            return all.stream().sorted(Comparator.comparing(SourceFile::path)).toList();
        } catch (IOException e) {
            throw new Failure("Cannot read " + label + ": " + e.getMessage(), e);
        }
    }

    /** The project-relative path of a file or folder, which is given relative to this directory. */
    public String pathOf(Path part) {
        String name = slashes(part);
        // A URI keeps a name's bytes. The path's text does not, where the locale is not UTF-8.
        if (new String(name.getBytes(US_ASCII), US_ASCII).contains("?")) {
            name = path.toUri().relativize(path.resolve(part).toUri()).getPath().replaceFirst("/$", "");
        }
        return pathOf(name);
    }

    private record Found(Path file, String path) {}

    private final class Collector extends SimpleFileVisitor<Path> {
        private final Path root;
        private final List<Found> files = new ArrayList<>();
        private final List<SourceFile> problems = new ArrayList<>();

        Collector(Path root) {
            this.root = root;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return selection.mayHold(slashes(root.relativize(folder)))
                    ? FileVisitResult.CONTINUE
                    : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
            Path part = root.relativize(file);
            String name = pathOf(part);
            if (attributes.isSymbolicLink()) {
                String target = Files.readSymbolicLink(file).toString();
                selection.link(name, slashes(part), target).ifPresent(problems::add);
            } else if (attributes.isRegularFile() && takes(name)) {
                files.add(new Found(file, name));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException e) {
            // What is gone by now is no problem.
            if (!(e instanceof NoSuchFileException)
                    && selection.mayHold(slashes(root.relativize(file)))
                    && Files.isDirectory(requireNonNull(file.getParent()))) {
                problems.add(unreadable(file, e));
            }
            return FileVisitResult.CONTINUE;
        }

        SourceFile read(Found found) {
            try {
                return SourceFile.read(found.path(), Files.newInputStream(found.file()));
            } catch (IOException e) {
                return unreadable(found.file(), e);
            }
        }

        private SourceFile unreadable(Path file, IOException e) {
            String problem = "This cannot be read (" + e.getClass().getSimpleName() + ")";
            return SourceFile.unreadable(pathOf(root.relativize(file)), problem);
        }
    }
}
