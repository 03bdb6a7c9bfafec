package dev.metaplan.dataworks.model.expand;

import dev.metaplan.dataworks.text.document.Limits;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;

/** How much a tree holds. */
public record Size(long values, long characters) {
    public static final Size NONE = new Size(0, 0);

    static Size of(Node tree) {
        long values = Limits.valuesIn(tree.text());
        long characters = tree.text().length();
        for (Node container : tree.containers()) {
            for (Mapping.Entry entry : container.entries()) {
                values += Limits.valuesIn(entry.value().text());
                characters += entry.key().length() + entry.value().text().length();
            }
            for (Node item : container.items()) {
                values += Limits.valuesIn(item.text());
                characters += item.text().length();
            }
        }
        return new Size(values, characters);
    }

    Size plus(Size other) {
        return new Size(values + other.values, characters + other.characters);
    }

    public Size minus(Size other) {
        return new Size(values - other.values, characters - other.characters);
    }
}
