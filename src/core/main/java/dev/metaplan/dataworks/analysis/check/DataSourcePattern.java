package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.text.address.AddressPattern;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tells when a pattern of a flow policy does not say what its author meant. */
final class DataSourcePattern {
    private static final Pattern RANGE = Pattern.compile("\\{\\d+ *\\.\\. *\\d+}");
    // A job that connects without a data source goes by its type, in parentheses.
    private static final Pattern POSSIBLE = Pattern.compile("[A-Za-z*][\\w*]*|\\([\\w *-]+\\)");
    private static final LevenshteinDistance ONE_EDIT = new LevenshteinDistance(1);
    private static final int SHORTEST_MISSPELT = 4;

    private DataSourcePattern() {}

    /** Whether any data source could have a name that it matches. */
    static boolean canMatch(String pattern) {
        return POSSIBLE.matcher(RANGE.matcher(pattern).replaceAll("0")).matches();
    }

    /**
     * For a pattern that matches no known data source: whether it lacks or misplaces its star, has a slip of one letter, or names this one by
     * something else, such as its type. Names that differ in a number or a short word, as dw_eu and dw_us do, are two names.
     */
    static boolean mayMean(String pattern, String dataSource, List<String> otherNames) {
        String typed = pattern.toLowerCase(Locale.ROOT);
        String name = dataSource.toLowerCase(Locale.ROOT);
        List<String> words = List.of(name.split("_", -1));
        String stem = typed.replaceAll("^[*_]+|[*_]+$", "");
        return matches(typed + "_*", name)
                || (!stem.isEmpty()
                        && (words.contains(stem) || otherNames.stream().anyMatch(stem::equalsIgnoreCase)))
                || matches(typed.replace("_", ""), name.replace("_", ""))
                || otherNames.stream()
                        .anyMatch(other -> !other.isEmpty() && matches(typed, other.toLowerCase(Locale.ROOT)))
                || Stream.of(typed.split("[_*]", -1))
                        .anyMatch(slip -> words.stream()
                                .anyMatch(word -> isSlip(slip, word) && matches(typed.replace(slip, word), name)));
    }

    private static boolean isSlip(String typed, String word) {
        return Math.max(typed.length(), word.length()) >= SHORTEST_MISSPELT
                && !typed.replaceAll("\\d", "").equals(word.replaceAll("\\d", ""))
                && (ONE_EDIT.apply(typed, word) == 1
                        || Arrays.equals(
                                typed.chars().sorted().toArray(),
                                word.chars().sorted().toArray()));
    }

    private static boolean matches(String pattern, String name) {
        return new AddressPattern(pattern).matches(name);
    }
}
