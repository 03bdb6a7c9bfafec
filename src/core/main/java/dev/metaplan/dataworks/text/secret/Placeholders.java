package dev.metaplan.dataworks.text.secret;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of {@code ${secret.NAME}}, which come from environment variables. */
public final class Placeholders {
    public static final String OPENING = "${secret.";
    public static final Pattern PATTERN = Pattern.compile("\\$\\{secret\\.([A-Za-z_][A-Za-z0-9_]*)}");

    private final Map<String, String> variables;
    private final Redactor redactor;

    public Placeholders(Map<String, String> variables, Redactor redactor) {
        this.variables = variables;
        this.redactor = redactor;
    }

    /** The names in a text's placeholders that have no value. */
    public List<String> missing(String text) {
        return names(text).filter(name -> valueOf(name).isEmpty()).toList();
    }

    /** Those whose value Java could not decode, as happens to all but ASCII under LANG=C. */
    public List<String> garbled(String text) {
        return names(text)
                .filter(name -> isGarbled(variables.getOrDefault(name, "")))
                .toList();
    }

    /** A placeholder without a value stays as it is. */
    public String resolve(String text) {
        return PATTERN.matcher(text).replaceAll(match -> {
            String secret = valueOf(match.group(1));
            redactor.hide(secret);
            return Matcher.quoteReplacement(secret.isEmpty() ? match.group() : secret);
        });
    }

    /** A secret that was pasted, or read from a file, often ends in a line break that is no part of it. */
    private String valueOf(String name) {
        String value = variables.getOrDefault(name, "").replaceFirst("[\\r\\n]+\\z", "");
        return isGarbled(value) || value.isBlank() ? "" : value;
    }

    private static boolean isGarbled(String value) {
        return value.contains("\uFFFD");
    }

    public static Stream<String> names(String text) {
        return PATTERN.matcher(text).results().map(match -> match.group(1));
    }
}
