package dev.metaplan.dataworks.sql.query;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What the reading of one statement finds beside its result: mistakes, and the columns that it depends on. Not thread-safe. */
public final class Trace {

    private static final int MOST_KEPT = 1_000_000;

    final Grammar grammar;
    final Findings findings;
    final Predicate<String> isMask;
    private final Map<Provenance, Position> uses = new LinkedHashMap<>();
    private final Map<Position, List<String>> stars = new LinkedHashMap<>();
    private final Effort effort;
    private long kept;

    /** The predicate takes the name of a function, in lower case. */
    public Trace(Grammar grammar, Predicate<String> isMask, Findings findings, Effort effort) {
        this.effort = effort;
        this.grammar = grammar;
        this.isMask = isMask;
        this.findings = findings;
    }

    /** The columns that decide which rows there are, and those that are only named, each with its first place. */
    public Map<Provenance, Position> uses() {
        return uses;
    }

    /** The names that each star gives. */
    public Map<Position, List<String>> stars() {
        return stars;
    }

    public void use(Set<Provenance> origins, How how, Position at) {
        spend(origins.size());
        for (Provenance origin : origins) {
            uses.putIfAbsent(origin.as(how), at);
        }
    }

    /** Reports a column that is not among the names. The sentence ends with it. */
    public void missing(Word column, String sentence, List<String> names) {
        String hint = Wording.suggest(column.text(), names, "Correct the name, or declare the column.");
        findings.add(Rule.MISSING_COLUMN, column.at(), sentence + quote(column.text()), hint);
    }

    public void spend(long amount) {
        effort.spend(amount);
    }

    /** For what stays in memory until the statement ends. */
    void keep(List<Output> fields) {
        for (Output field : fields) {
            kept += field.origins().size() + 1;
        }
        spend(fields.size());
        if (kept > MOST_KEPT) {
            throw new Unreadable.PastLimit(
                    "its queries have more columns and sources together than the limit of a million");
        }
    }
}
