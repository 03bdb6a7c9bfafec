package dev.metaplan.dataworks.model.expand;

import dev.metaplan.dataworks.text.document.Limits;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;

/** How much substitution has brought into a set of documents. It keeps variables inside variables from exhausting memory. */
public final class Budget {
    private Size used = Size.NONE;
    private boolean spent;

    public Size used() {
        return used;
    }

    /** Whether a limit was passed, and reported. */
    public boolean isSpent() {
        return spent;
    }

    /** Counts a substitution that was made earlier, unless that would pass the limit. */
    public boolean charge(Size size) {
        boolean fits = !spent && !isTooLarge(used.plus(size));
        used = fits ? used.plus(size) : used;
        return fits;
    }

    void add(Size size) {
        used = used.plus(size);
    }

    /** Whether substitution may go on, with a text of this length and variables nested this deep. */
    boolean allows(long textLength, int depth, Position at, Findings findings) {
        String limit = isTooLarge(used)
                ? Limits.VALUES + " values or " + Limits.EXPANDED_CHARACTERS + " characters"
                : textLength > Limits.EXPANDED_TEXT
                        ? Limits.EXPANDED_TEXT + " characters in one text"
                        : depth > Limits.VARIABLE_NESTING ? Limits.VARIABLE_NESTING + " levels" : "";
        if (!spent && !limit.isEmpty()) {
            spent = true;
            findings.add(
                    Rule.LIMIT_EXCEEDED,
                    at,
                    "Variables expand past the limit of " + limit,
                    "Use fewer variables inside variables.");
        }
        return !spent;
    }

    private static boolean isTooLarge(Size size) {
        return size.values() > Limits.VALUES || size.characters() > Limits.EXPANDED_CHARACTERS;
    }
}
