package dev.metaplan.dataworks.sql.token;

import static java.util.stream.Collectors.joining;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names that a client or a scheduler fills in before the server sees them. */
public final class Variables {
    /** Stands for a part of a text that only the server knows. In a statement it reads as a variable. */
    public static final String GAP = "${?}";

    private static final Pattern VARIABLE = Pattern.compile("\\$[{(]|^&|_&");

    private Variables() {}

    public static boolean areIn(String name) {
        return VARIABLE.matcher(name).find();
    }

    /** The names that one with variables may stand for. */
    public static Predicate<String> fitting(String name) {
        return Pattern.compile(
                        Stream.of(name.split("\\$[{(][^})]*[})]|&&?\\w+\\.?", -1))
                                .map(Pattern::quote)
                                .collect(joining(".*")),
                        Pattern.CASE_INSENSITIVE)
                .asMatchPredicate();
    }
}
