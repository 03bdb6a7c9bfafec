package dev.metaplan.dataworks.model.kind.task;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pattern of paths, in any case. A star stays within a folder, two cross any number of them, and braces list choices. */
final class FilePattern {
    private static final Pattern PART = Pattern.compile("\\*\\*+/|\\*\\*+|[*?]|\\{[^{}/]*}|[^*?{]+|\\{");
    private static final Pattern OF_CODE = Pattern.compile("(?i).*\\.(sql|hql|ms|sh|json|py)");

    private final String text;
    private final Pattern whole;
    private final String start;

    FilePattern(String typed) {
        this.text = typed.strip().replace('\\', '/').replaceFirst("^(\\./)+", "");
        this.whole = Pattern.compile(
                PART.matcher(text).replaceAll(part -> Matcher.quoteReplacement(expression(part.group()))),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        this.start = text.replaceFirst("(?s)[^/]*([*?{].*)?$", "").toLowerCase(Locale.ROOT);
    }

    private static String expression(String part) {
        if (part.startsWith("**")) {
            return part.endsWith("/") ? "(?:.*/)?" : ".*";
        }
        if (part.startsWith("{") && part.endsWith("}")) {
            return Stream.of(part.substring(1, part.length() - 1).split(",", -1))
                    .map(String::strip)
                    .map(Pattern::quote)
                    .collect(joining("|", "(?:", ")"));
        }
        return part.equals("*") ? "[^/]*" : part.equals("?") ? "[^/]" : Pattern.quote(part);
    }

    boolean leavesTheProject() {
        return text.startsWith("/") || text.matches("(?s)[A-Za-z]:/.*|(.*/)?\\.\\./.*");
    }

    /** One that ends in a star leaves out what is not code, such as a README. */
    boolean matches(String path) {
        return whole.matcher(path).matches()
                && isInSight(path)
                && (!text.endsWith("*") || OF_CODE.matcher(path).matches());
    }

    boolean mayMatchIn(String folder) {
        String inside = folder.isEmpty() ? "" : folder.toLowerCase(Locale.ROOT) + "/";
        return start.startsWith(inside)
                || (inside.startsWith(start)
                        && isInSight(folder + "/")
                        && (text.contains("**") || depth(inside) <= depth(text)));
    }

    /** A star finds nothing that is hidden, and nothing that a build has copied. */
    private boolean isInSight(String path) {
        String rest = "/" + path.substring(Math.min(start.length(), path.length()));
        return (!rest.contains("/.") || text.substring(start.length()).matches("(.*/)?\\..*"))
                && !rest.contains("/node_modules/")
                && !(start.isEmpty() && rest.startsWith("/target/"));
    }

    private static long depth(String path) {
        return path.chars().filter(letter -> letter == '/').count();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FilePattern pattern && text.equals(pattern.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
