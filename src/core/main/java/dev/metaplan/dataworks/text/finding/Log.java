package dev.metaplan.dataworks.text.finding;

import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.List;

/** Where a goal tells the user what it is doing. */
public interface Log {
    Log SILENT = (severity, line) -> {};

    void write(Severity severity, String line);

    /** Lines for pasting or for a CI runner, with nothing put before them. */
    default void raw(Severity severity, List<String> lines) {
        lines.forEach(line -> write(severity, line));
    }

    /** A log that shows no secret. */
    default Log masking() {
        Log plain = this;
        return new Log() {
            @Override
            public void write(Severity severity, String line) {
                plain.write(severity, SecretText.masked(line));
            }

            @Override
            public void raw(Severity severity, List<String> lines) {
                plain.raw(severity, lines.stream().map(SecretText::masked).toList());
            }
        };
    }

    default void info(String line) {
        write(Severity.INFO, line);
    }

    default void warn(String line) {
        write(Severity.WARNING, line);
    }

    default void error(String line) {
        write(Severity.ERROR, line);
    }
}
