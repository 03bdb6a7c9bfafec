package dev.metaplan.dataworks.model.kind.job.check;

import dev.metaplan.dataworks.model.kind.job.preview.Landing;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The findings of one job. A cause that affects many of its tables is reported once, with their names. */
final class TableFindings {
    private static final int TABLES_NAMED = 3;

    private record Cause(Rule rule, Position at, String message) {}

    private final Findings findings;
    private final Map<Cause, Set<String>> tables = new LinkedHashMap<>();
    private final Map<Cause, String> hints = new HashMap<>();

    TableFindings(Findings findings) {
        this.findings = findings;
    }

    /** For what concerns no table in particular. */
    Findings ofJob() {
        return findings;
    }

    /** The names of the tables go before the message. */
    void add(Landing landing, Rule rule, Position at, String message, String hint) {
        var cause = new Cause(rule, at, message);
        tables.computeIfAbsent(cause, any -> new LinkedHashSet<>()).add(landing.source());
        hints.putIfAbsent(cause, hint);
    }

    /** The same at its table mapping. */
    void add(Landing landing, Rule rule, String message, String hint) {
        add(landing, rule, landing.mapping().at(), message, hint);
    }

    void report() {
        tables.forEach((cause, names) -> findings.add(
                cause.rule(),
                cause.at(),
                Wording.oneLine(Wording.some(NumberedNames.compact(names), TABLES_NAMED)) + ": " + cause.message(),
                hints.getOrDefault(cause, "")));
    }
}
