package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** An entity of a plain type. */
public record EntitySpec(Node node) implements View {

    public Node type() {
        return node.get(Keys.TYPE);
    }

    public Node attributes() {
        return node.get(Keys.ATTRIBUTES);
    }
}
