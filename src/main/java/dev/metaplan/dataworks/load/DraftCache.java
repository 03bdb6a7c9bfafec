package dev.metaplan.dataworks.load;

import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.model.Environment;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The drafts of declarations that use variables. A draft depends on nothing but the bytes of its own file and of the
 * project file, and on the environment, so the two sides of a diff share it.
 */
final class DraftCache {
    private record Inputs(Optional<SourceFile> projectFile, String environment) {}

    private record Kept(Declaration.Draft draft, Variables.Cost cost) {}

    private final IdentityHashMap<Declaration, Map<Inputs, Kept>> kept = new IdentityHashMap<>();

    /** Drafts for one environment, whose declarations share one limit. */
    Function<Declaration, Declaration.Draft> in(
            Environment environment, Settings settings, Optional<SourceFile> projectFile) {
        var inputs = new Inputs(projectFile, environment.name());
        var budget = new Variables.Budget();
        return declaration -> declaration.fixed().orElseGet(() -> {
            Map<Inputs, Kept> known = kept.computeIfAbsent(declaration, any -> new HashMap<>());
            Kept earlier = known.get(inputs);
            if (earlier != null && budget.charge(earlier.cost())) {
                return earlier.draft();
            }
            Variables.Cost before = budget.used();
            Declaration.Draft draft = declaration.draft(environment, settings.readable(), budget);
            if (!budget.isSpent()) {
                known.put(inputs, new Kept(draft, budget.used().minus(before)));
            }
            return draft;
        });
    }
}
