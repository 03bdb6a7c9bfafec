package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** What moves the data in a lineage relationship. */
public record TaskSpec(Node node) implements View {

    public Node id() {
        return node.get(Keys.ID);
    }

    public Node type() {
        return node.get(Keys.TYPE);
    }

    public Node attributes() {
        return node.get(Keys.ATTRIBUTES);
    }
}
