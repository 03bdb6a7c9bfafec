package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One thing that was looked at. The detail of a failure says what to do. */
public record Check(String name, Status status, String detail) {
    /** How it turned out. */
    public enum Status {
        OK,
        WARNING,
        FAILED,
        SKIPPED
    }

    public Check {
        detail = SecretText.masked(detail);
    }

    public static Check ok(String name, String detail) {
        return new Check(name, Status.OK, detail);
    }

    public static Check warning(String name, String detail) {
        return new Check(name, Status.WARNING, detail);
    }

    public static Check failed(String name, String detail) {
        return new Check(name, Status.FAILED, detail);
    }

    public static Check skipped(String name, String detail) {
        return new Check(name, Status.SKIPPED, detail);
    }

    public boolean hasFailed() {
        return status == Status.FAILED;
    }

    /** A Markdown table, which reads well in a terminal too. */
    public static List<String> table(List<Check> checks, UnaryOperator<String> escape) {
        String row = "| %-"
                + checks.stream().mapToInt(check -> check.name().length()).max().orElse(1) + "s | %-7s | %s |";
        List<String> lines = new ArrayList<>(
                List.of(row.formatted("Check", "Result", "Detail"), row.formatted("---", "---", "---")));
        checks.forEach(
                check -> lines.add(row.formatted(check.name, Wording.word(check.status), escape.apply(check.detail))));
        return lines;
    }
}
