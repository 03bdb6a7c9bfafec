package dev.metaplan.dataworks.analysis.check;

import dev.metaplan.dataworks.model.kind.Validated;
import dev.metaplan.dataworks.model.registry.Kinds;
import java.util.List;

/** The checks that every project gets. A team's conventions add their own. */
public final class Checks {
    /** An estate that fails these cannot be deployed, so they run on a past state too. */
    public static final List<EstateCheck> ESSENTIAL = List.of(new RenameClaims());

    public static final List<EstateCheck> THOROUGH = Kinds.ALL.stream()
            .<EstateCheck>map(kind -> Validated.of(kind)::checkAll)
            .toList();

    private Checks() {}
}
