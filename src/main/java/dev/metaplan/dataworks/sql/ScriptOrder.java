package dev.metaplan.dataworks.sql;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in which scripts run: those with plain names, Flyway's versions from any folder, then its repeatables. */
final class ScriptOrder {
    private static final Pattern VERSIONED = Pattern.compile("([VU])(\\d++(?:[._]\\d++)*+)(?:__.*)?\\.\\w+");
    private static final Pattern UNDO = Pattern.compile("(.*\\.)?down\\.\\w+");

    private ScriptOrder() {}

    static List<Path> of(List<Path> scripts) {
        return scripts.stream()
                .filter(script -> !isUndo(script))
                .sorted(Comparator.comparingInt(ScriptOrder::stage)
                        .thenComparing(ScriptOrder::version, Arrays::compare)
                        .thenComparing(script -> stage(script) == 2 ? name(script) : "")
                        .thenComparing(script -> script.toString().replace('\\', '/')))
                .toList();
    }

    private static boolean isUndo(Path script) {
        return UNDO.matcher(name(script)).matches() || (name(script).startsWith("U") && stage(script) == 1);
    }

    private static int stage(Path script) {
        return name(script).startsWith("R__")
                ? 2
                : VERSIONED.matcher(name(script)).matches() ? 1 : 0;
    }

    /** Without zeros at its end, as 1 and 1.0 are one version. */
    private static BigInteger[] version(Path script) {
        Matcher name = VERSIONED.matcher(name(script));
        List<BigInteger> parts = new ArrayList<>();
        if (name.matches()) {
            Arrays.stream(name.group(2).split("[._]")).map(BigInteger::new).forEach(parts::add);
        }
        while (!parts.isEmpty() && parts.get(parts.size() - 1).signum() == 0) {
            parts.remove(parts.size() - 1);
        }
        return parts.toArray(BigInteger[]::new);
    }

    private static String name(Path script) {
        return String.valueOf(script.getFileName());
    }
}
