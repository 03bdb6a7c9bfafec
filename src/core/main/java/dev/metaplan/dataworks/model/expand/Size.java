package dev.metaplan.dataworks.model.expand;

import dev.metaplan.dataworks.text.document.Limits;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;

/** How much a tree holds. */
public record Size(long values, long characters) {
    public static final Size NONE = new Size(0, 0);

    static Size of(Node tree) {
        Size size = ofOne(tree);
        for (Node item : tree.items()) {
            size = size.plus(of(item));
        }
        for (Mapping.Entry entry : tree.entries()) {
            size = size.plus(of(entry.value()));
        }
        return size;
    }

    /** One value with its keys, but not the values inside it. */
    static Size ofOne(Node value) {
        long characters = value.text().length();
        for (Mapping.Entry entry : value.entries()) {
            characters += entry.key().length();
        }
        return new Size(Limits.valuesIn(value.text()), characters);
    }

    Size plus(Size other) {
        return new Size(values + other.values, characters + other.characters);
    }

    public Size minus(Size other) {
        return new Size(values - other.values, characters - other.characters);
    }
}
