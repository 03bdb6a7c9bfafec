package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.schema.Embedded;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Free;
import dev.metaplan.dataworks.text.schema.Keyed;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Shape;
import dev.metaplan.dataworks.text.schema.Struct;

/** The shapes of the values inside a list or mapping. What a shape does not describe is free. */
final class Parts {
    private Parts() {}

    /** Without the JSON string that the value may have been typed as. */
    static Shape structure(Shape shape) {
        return shape instanceof Embedded embedded ? embedded.inner() : shape;
    }

    static Field field(Shape mapping, String key) {
        return mapping instanceof Struct struct
                ? struct.field(key)
                : Field.of(key, mapping instanceof MapOf map ? map.value() : Free.VALUE, "");
    }

    static Shape item(Shape list) {
        return list instanceof Keyed keyed ? keyed.item() : list instanceof ListOf plain ? plain.item() : Free.VALUE;
    }
}
