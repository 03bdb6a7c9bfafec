package dev.metaplan.dataworks.sql.layout;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges the scripts that no tool lists: whether they belong to the history, and whether their place in it is known. */
final class Strays {
    private static final Pattern OF_GOLANG_MIGRATE = Pattern.compile("(?s)\\d+_.*\\.up\\.\\w+");
    private static final Pattern SET_ASIDE =
            Pattern.compile("(?i)[._]*(old|archived?|backups?|bak|abandoned|deprecated|unused|tests?|fixtures?)");

    private final Set<Path> versionedFolders = new HashSet<>();
    private final Set<Path> golangFolders = new HashSet<>();
    private final Map<String, Integer> series = new HashMap<>();
    private final int sharedNames;

    Strays(List<Path> scripts) {
        for (Path script : scripts) {
            if (!FileNames.number(script).isEmpty()) {
                versionedFolders.add(FileNames.folder(script));
            }
            if (OF_GOLANG_MIGRATE.matcher(FileNames.of(script)).matches()) {
                golangFolders.add(FileNames.folder(script));
            }
            series.merge(withoutNumbers(script), 1, Integer::sum);
        }
        Path top = scripts.isEmpty() ? null : scripts.get(0).getParent();
        while (top != null && !allBelow(top, scripts)) {
            top = top.getParent();
        }
        sharedNames = top == null ? 0 : top.getNameCount();
    }

    private static boolean allBelow(Path folder, List<Path> scripts) {
        return scripts.stream().allMatch(script -> script.startsWith(folder));
    }

    Migration.Role roleOf(Path script) {
        if (liesAside(script)) {
            return Migration.Role.MAY_UNDO;
        }
        boolean versioned = series.getOrDefault(withoutNumbers(script), 0) > 1
                || IntStream.range(sharedNames, script.getNameCount())
                        .anyMatch(i -> !FileNames.number(script.getName(i)).isEmpty());
        return versioned ? Migration.Role.PLAIN : Migration.Role.UNORDERED;
    }

    /** golang-migrate runs only its own names, and no subfolder. Without a tool, only a folder's name tells. */
    private boolean liesAside(Path script) {
        if (golangFolders.contains(FileNames.folder(script))
                && !OF_GOLANG_MIGRATE.matcher(FileNames.of(script)).matches()) {
            return true;
        }
        return Stream.iterate(script.getParent(), Objects::nonNull, Path::getParent)
                .anyMatch(folder -> golangFolders.contains(FileNames.folder(folder))
                        || (versionedFolders.contains(FileNames.folder(folder))
                                && SET_ASIDE.matcher(FileNames.of(folder)).matches()));
    }

    /** The same for release_1.sql and release_2.sql. */
    private static String withoutNumbers(Path script) {
        return FileNames.slashed(script).replaceAll("\\d[\\d._-]*", "0");
    }
}
