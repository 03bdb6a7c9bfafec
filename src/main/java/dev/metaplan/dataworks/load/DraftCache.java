package dev.metaplan.dataworks.load;

import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.expand.Size;
import dev.metaplan.dataworks.expand.Template;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was made of the declarations that have variables, a template or a forEach. That depends only on the bytes of their
 * files and of the project file, and on the environment, so the two sides of a diff share it.
 */
final class DraftCache {
    /** Where a draft is the same everywhere, the project file and the environment are left empty. */
    record Inputs(List<Template> templates, Optional<SourceFile> projectFile, String environment) {}

    record Substituted(Draft draft, Size cost) {}

    private final IdentityHashMap<Declaration, Map<Inputs, Substituted>> substituted = new IdentityHashMap<>();
    private final IdentityHashMap<Declaration, Map<Inputs, Family>> families = new IdentityHashMap<>();

    Map<Inputs, Substituted> substitutedOf(Declaration declaration) {
        return substituted.computeIfAbsent(declaration, any -> new HashMap<>());
    }

    Map<Inputs, Family> familiesOf(Declaration declaration) {
        return families.computeIfAbsent(declaration, any -> new HashMap<>());
    }
}
