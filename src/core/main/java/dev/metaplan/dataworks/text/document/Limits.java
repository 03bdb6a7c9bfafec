package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.source.SourceFile;
import java.time.Duration;

/** Bounds on input, all far above real use. They keep a bad file from exhausting time or memory. */
public final class Limits {
    public static final int FILE_BYTES = SourceFile.MOST_BYTES;
    public static final int NESTING = 64;

    /** Variables inside variables. */
    public static final int VARIABLE_NESTING = 8;

    /** Values in one file, counting each use of an alias or variable in full. */
    public static final int VALUES = 1_000_000;

    /** Characters in one file once its aliases or variables are expanded. */
    public static final int EXPANDED_CHARACTERS = 2 * FILE_BYTES;

    /** Characters in one text that variables are put into. Each level of JSON inside JSON doubles its backslashes. */
    public static final int EXPANDED_TEXT = FILE_BYTES / 4;

    /** The resources that templates and forEach make in one environment. */
    public static final int EXPANSION_RESOURCES = 100_000;

    /** The values in those resources. A table of 20 described columns has about 100. */
    public static final int EXPANSION_VALUES = 10_000_000;

    public static final int EXPANSION_CHARACTERS = 200_000_000;

    /** The names in one forEach, and the templates behind one resource. */
    public static final int EXPANSION_PARTS = 32;

    /** SnakeYAML takes quadratic time in the length of an unbroken line. */
    public static final int YAML_LINE = 500_000;

    public static final Duration REGEX_TIME = Duration.ofSeconds(1);

    private Limits() {}

    /** What a value counts for. JSON inside a string is parsed later, and then takes as much memory as any other. */
    public static long valuesIn(String text) {
        return looksLikeJson(text)
                ? 1 + text.chars().filter(c -> c == ',' || c == '[' || c == '{').count()
                : 1;
    }

    public static boolean looksLikeJson(String text) {
        for (int i = 0; i < text.length(); i++) {
            char first = text.charAt(i);
            if (!Character.isWhitespace(first)) {
                return first == '{' || first == '[';
            }
        }
        return false;
    }
}
