package dev.metaplan.dataworks.analysis.check;

import java.util.List;

/** The checks that every project gets. A team's conventions add their own. */
public final class Checks {
    /** An estate that fails these cannot be deployed, so they run on a past state too. */
    public static final List<EstateCheck> ESSENTIAL = List.of(new RenameClaims());

    public static final List<EstateCheck> THOROUGH = List.of(
            new DuplicateLineage(),
            new JobPreviews(List.of(
                    estate -> new SqlConditions(),
                    estate -> new JobSelections(),
                    estate -> new JobColumns(),
                    estate -> new RealtimeKeys(),
                    DestinationNames::new,
                    DeclaredDestinations::new)),
            new DestinationCollisions());

    private Checks() {}
}
