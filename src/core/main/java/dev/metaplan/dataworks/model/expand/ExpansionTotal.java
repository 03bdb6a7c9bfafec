package dev.metaplan.dataworks.model.expand;

import dev.metaplan.dataworks.text.document.Limits;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.Optional;

/** What the templates and forEach of one environment make together, against the limits. */
public final class ExpansionTotal {
    private int resources;
    private Size size = Size.NONE;

    int roomForResources() {
        return Limits.EXPANSION_RESOURCES - resources;
    }

    boolean hasRoomFor(int more, Size added) {
        return passedLimit(more, added).isEmpty();
    }

    private Optional<String> passedLimit(int more, Size added) {
        Size all = size.plus(added);
        if (more > roomForResources()) {
            return Optional.of(Limits.EXPANSION_RESOURCES + " resources");
        } else if (all.values() > Limits.EXPANSION_VALUES) {
            return Optional.of(Limits.EXPANSION_VALUES + " values");
        }
        return all.characters() > Limits.EXPANSION_CHARACTERS
                ? Optional.of(Limits.EXPANSION_CHARACTERS + " characters")
                : Optional.empty();
    }

    /** Counts an expansion in. If that passes a limit, it is reported at the given place, and the answer is false. */
    public boolean add(Expansion expansion, Position at, Findings findings) {
        Optional<String> limit = passedLimit(expansion.members().size(), expansion.size());
        limit.ifPresent(passed -> findings.add(
                Rule.LIMIT_EXCEEDED,
                at,
                "With this declaration, templates and forEach make more than the limit of " + passed
                        + " in one environment",
                "Check the ranges, which multiply. If they are right, split the project."));
        resources += expansion.members().size();
        size = size.plus(expansion.size());
        return limit.isEmpty();
    }
}
