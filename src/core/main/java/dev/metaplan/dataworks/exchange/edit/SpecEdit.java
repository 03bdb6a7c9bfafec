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
record SpecEdit(Action action, ValuePair pair, List<Integer> items) {
    enum Action {
        SET,
        REMOVE,
        INSERT,
        REORDER
    }

    /** Equal for two edits that do the same sort of thing to the same field or item. */
    List<Object> identity() {
        return List.of(action, pair.steps(), items);
    }

    /** Of two with the same identity, whether they also give it the same value. */
    boolean agreesWith(SpecEdit other) {
        return action == Action.REMOVE
                || action == Action.REORDER
                || SpecDiff.between(pair.shape(), pair.after(), other.pair.after(), Map.of())
                        .isEmpty();
    }

    FieldChange change() {
        UnaryOperator<Node> shown = value -> action == Action.REORDER && pair.structure() instanceof Keyed keyed
                ? Sequence.ofTexts(value.items().stream().map(keyed::labelOf).toList())
                : Tidying.isDefault(value) ? Scalar.ABSENT : Tidying.withoutDefaults(value);
        List<String> steps = pair.isRoot() ? List.of("") : pair.steps();
        return new FieldChange(
                        steps, pair.path(), shown.apply(pair.before()), shown.apply(pair.after()), Effect.UPDATE, false)
                .masked();
    }
}
