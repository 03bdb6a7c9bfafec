package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** A database. */
public record DatabaseSpec(Node node) implements View {
    public static final String INSTANCE = "instance";
    public static final String DATA_SOURCE = "dataSource";

    public Node type() {
        return node.get(Keys.TYPE);
    }

    public Node instance() {
        return node.get(INSTANCE);
    }

    public Node name() {
        return node.get(Keys.NAME);
    }

    public Node id() {
        return node.get(Keys.ID);
    }

    public Node external() {
        return node.get(Keys.EXTERNAL);
    }

    public Node dataSource() {
        return node.get(DATA_SOURCE);
    }

    public Node attributes() {
        return node.get(Keys.ATTRIBUTES);
    }
}
