package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.schema.Effect;
import dev.metaplan.dataworks.text.schema.Keyed;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The smallest part of a revision that can be made or left by itself.
 *
 * @param items indexes into the list as it was: the new order, or the item that a new one follows, if any
 */
record Edit(Action action, Site site, List<Integer> items) {
    enum Action {
        SET,
        REMOVE,
        INSERT,
        REORDER
    }

    /** Equal for two edits that do the same sort of thing in the same place. */
    List<Object> slot() {
        return List.of(action, site.steps(), items);
    }

    /** Of two with one slot, whether they also give it the same value. */
    boolean agreesWith(Edit other) {
        return action == Action.REMOVE
                || action == Action.REORDER
                || SpecDiff.between(site.shape(), site.after(), other.site.after(), Map.of())
                        .isEmpty();
    }

    FieldChange change() {
        UnaryOperator<Node> shown = value -> action == Action.REORDER && site.structure() instanceof Keyed keyed
                ? Sequence.ofTexts(value.items().stream().map(keyed::labelOf).toList())
                : Tidying.isDefault(value) ? Scalar.ABSENT : Tidying.withoutDefaults(value);
        List<String> steps = site.isRoot() ? List.of("") : site.steps();
        return new FieldChange(
                        steps, site.path(), shown.apply(site.before()), shown.apply(site.after()), Effect.UPDATE, false)
                .masked();
    }
}
