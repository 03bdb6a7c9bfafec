package dev.metaplan.dataworks.text.compare;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.schema.Effect;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Struct;
import java.util.List;
import java.util.stream.Stream;

/** Where a merge is in the tree, and what a change takes there. Immutability passes down from a field to its parts. */
record MergeCursor(List<String> steps, String path, Field field, Effect effect) {

    static MergeCursor root(Struct shape) {
        return new MergeCursor(List.of(), "", Field.of("", shape, ""), Effect.UPDATE);
    }

    MergeCursor child(Field child) {
        Effect own = child.is(Field.Trait.REPLACES)
                ? Effect.REPLACE
                : child.is(Field.Trait.FIXED) ? Effect.BLOCKED : child.is(Field.Trait.LOCAL) ? Effect.LOCAL : effect;
        return new MergeCursor(
                plus(child.name()), path.isEmpty() ? child.name() : path + "." + child.name(), child, own);
    }

    MergeCursor item(Struct shape, String key, String label) {
        return new MergeCursor(plus(key), path + "[" + label + "]", Field.of(key, shape, ""), effect);
    }

    /** The effect of adding or removing an item here. */
    Effect stricter(Effect other) {
        return effect == Effect.UPDATE ? other : effect;
    }

    FieldChange change(Node before, Node after, Effect actual, boolean overwrites) {
        return new FieldChange(steps, path, before, after, actual, overwrites);
    }

    private List<String> plus(String step) {
        return Stream.concat(steps.stream(), Stream.of(step)).toList();
    }
}
