package dev.metaplan.dataworks.sql.layout;

import dev.metaplan.dataworks.sql.schema.Truth;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the scripts that undo a migration by their names. A migration may have such a word in its title too. */
final class Undoing {
    private static final String WORDS = "down|downgrade|undo|rollback|revert|回滚";
    private static final Pattern CERTAIN = Pattern.compile(
            "(?s)U\\d++([._]\\d++)*+(__.*)?\\.\\w+|(?i)((.*\\.)?(" + WORDS + ")|\\d++\\.undo\\..*)\\.\\w+");
    private static final Pattern FOLDER = Pattern.compile("(?i)(" + WORDS + ")s?");
    private static final Pattern FORWARD = Pattern.compile("(?is).*\\.(up|do)\\..*");
    private static final Pattern BACK = Pattern.compile("(?i)(?<![a-z])(" + WORDS + ")(?![a-z])");
    private static final Pattern CREATES_SUCH_A_TABLE =
            Pattern.compile("(?i)\\bcreate\\s+(\\w+\\s+)?table\\s[^(;]*" + BACK);
    private static final Pattern NOT_OF_THE_TITLE = Pattern.compile(
            "(?i)" + BACK + "|(?<![a-z])(up|upgrade|do|forward|apply|deploy|升级)(?![a-z])|\\.\\w+$|[-_. ]");

    /** Folders such as rollback undo what lies elsewhere. If nothing does, the name says little. */
    private final boolean hasOthers;

    private final Set<List<Object>> titles = new HashSet<>();
    private final Set<List<Object>> numbers = new HashSet<>();

    Undoing(List<Path> scripts) {
        for (Path script : scripts) {
            if (!BACK.matcher(FileNames.of(script)).find()) {
                titles.add(title(script));
                numbers.add(number(script));
            }
        }
        hasOthers = !scripts.stream().allMatch(Undoing::liesApart);
    }

    private static boolean liesApart(Path script) {
        return FOLDER.matcher(FileNames.of(FileNames.folder(script))).matches();
    }

    /** Whether it undoes another. */
    Truth of(Path script) {
        String name = FileNames.of(script);
        if (CERTAIN.matcher(name).matches() && !(name.startsWith("V") && name.contains("__"))) {
            return Truth.YES;
        } else if (liesApart(script)) {
            return hasOthers ? Truth.YES : Truth.MAYBE;
        } else if (!BACK.matcher(name).find() || FORWARD.matcher(name).matches()) {
            return Truth.NO;
        } else if (titles.contains(title(script))) {
            // A table may be called drill_down, and its file lie beside that of drill.
            return Truth.of(!FileNames.number(script).isEmpty()
                    || !CREATES_SUCH_A_TABLE.matcher(FileNames.head(script)).find());
        } else if (FileNames.number(script).isEmpty()) {
            return Truth.MAYBE;
        }
        // With a version of its own, it is a step of the history.
        return numbers.contains(number(script)) ? Truth.MAYBE : Truth.NO;
    }

    private static List<Object> title(Path script) {
        return List.of(
                number(script), NOT_OF_THE_TITLE.matcher(FileNames.of(script)).replaceAll(""));
    }

    private static List<Object> number(Path script) {
        return List.of(FileNames.folder(script), FileNames.number(script));
    }
}
