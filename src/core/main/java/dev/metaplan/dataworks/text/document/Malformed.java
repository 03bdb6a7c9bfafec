package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;

/** Stops the parsing of a document that cannot be read any further. */
final class Malformed extends RuntimeException {
    private final Rule rule;
    private final Position at;
    private final String problem;
    private final String hint;

    Malformed(Rule rule, Position at, String problem, String hint) {
        super(problem, null, false, false);
        this.rule = rule;
        this.at = at;
        this.problem = problem;
        this.hint = hint;
    }

    boolean isLimit() {
        return rule == Rule.LIMIT_EXCEEDED;
    }

    Position at() {
        return at;
    }

    void report(Findings findings) {
        findings.add(rule, at, problem, hint);
    }
}
