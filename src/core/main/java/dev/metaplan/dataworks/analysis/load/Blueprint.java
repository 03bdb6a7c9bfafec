package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.expand.Layers;
import dev.metaplan.dataworks.model.expand.Templates;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.Optional;

/**
 * A declaration with its templates found.
 *
 * @param layers present if it has a template or a forEach
 * @param environments where its resources exist; absent for all, and where each item of a forEach says so itself
 */
record Blueprint(Declaration declaration, Optional<Layers> layers, Node environments) {
    /** Empty if one of its templates is missing or has a mistake. */
    static Optional<Blueprint> of(Declaration declaration, Templates templates) {
        if (!declaration.expands()) {
            return Optional.of(new Blueprint(declaration, Optional.empty(), names(declaration.environments())));
        }
        return templates
                .behind(declaration.templates())
                .map(found -> new Layers(found, declaration.source().asMapping()))
                .map(layers -> new Blueprint(
                        declaration,
                        Optional.of(layers),
                        layers.hasEnvironmentsByItem() ? Scalar.ABSENT : names(layers.environments())));
    }

    /** A mistake in the list is reported when the resource is read. */
    static Node names(Node environments) {
        return environments.isAbsent()
                ? Scalar.ABSENT
                : ListOf.set(Text.ANY).readIfKnown(environments, Keys.ENVIRONMENTS, new Findings());
    }

    static boolean includes(Node names, Environment environment) {
        return names.isAbsent() || names.texts().contains(environment.name());
    }

    boolean existsIn(Environment environment) {
        return includes(environments, environment);
    }

    /** Whether its drafts are the same in every environment. */
    boolean isSameEverywhere() {
        return declaration.fixed().isPresent()
                || layers.filter(all -> !all.usesVariables() && !all.hasEnvironmentsByItem())
                        .isPresent();
    }

    String text() {
        return layers.map(Layers::text).orElseGet(declaration::text);
    }
}
