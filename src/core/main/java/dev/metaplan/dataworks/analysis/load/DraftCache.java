package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.estate.Recent;
import dev.metaplan.dataworks.model.expand.Size;
import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.text.document.SourceFile;
import java.util.List;
import java.util.Optional;

/**
 * What was made of the declarations that have variables, a template or a forEach. That depends only on the bytes of their
 * files and of the project file, and on the environment, so the two sides of a diff share it.
 */
final class DraftCache {
    /** Where a draft is the same everywhere, the project file and the environment are left empty. */
    record Inputs(List<Template> templates, Optional<SourceFile> projectFile, String environment) {}

    record Substituted(Inputs inputs, Draft draft, Size cost) {}

    private record Expanded(Inputs inputs, Family family) {}

    private final Recent<Declaration, Substituted> substituted = Recent.byIdentity();
    private final Recent<Declaration, Expanded> expanded = Recent.byIdentity();

    Optional<Substituted> substituted(Declaration declaration, Inputs inputs) {
        return substituted.find(declaration, known -> known.inputs().equals(inputs));
    }

    void keep(Declaration declaration, Substituted result) {
        substituted.keep(declaration, result);
    }

    Optional<Family> family(Declaration declaration, Inputs inputs) {
        return expanded.find(declaration, known -> known.inputs().equals(inputs))
                .map(Expanded::family);
    }

    void keep(Declaration declaration, Inputs inputs, Family family) {
        expanded.keep(declaration, new Expanded(inputs, family));
    }

    void endRound() {
        substituted.endRound();
        expanded.endRound();
    }
}
