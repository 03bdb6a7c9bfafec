package dev.metaplan.dataworks.finding;

import dev.metaplan.dataworks.secret.SecretText;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One mistake or doubt.
 *
 * @param address the resource it is about, where that is known
 * @param environments where it occurs; empty when it occurs wherever the resource does
 */
public record Finding(
        Rule rule,
        Severity severity,
        Position at,
        String message,
        String hint,
        @Nullable String address,
        List<String> environments) {
    public static final Comparator<Finding> ORDER =
            Comparator.comparing(Finding::at).thenComparing(Finding::rule).thenComparing(Finding::message);

    public Finding {
        message = SecretText.masked(message);
        hint = SecretText.masked(hint);
    }

    public Finding about(String resource) {
        return new Finding(rule, severity, at, message, hint, resource, environments);
    }

    public Finding withSeverity(Severity changed) {
        return new Finding(rule, changed, at, message, hint, address, environments);
    }

    public Finding onlyIn(List<String> names) {
        String where = " (in environment" + (names.size() == 1 ? " " : "s ") + String.join(", ", names) + ")";
        return new Finding(rule, severity, at, message + where, hint, address, List.copyOf(names));
    }
}
