package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** A database. */
public record DatabaseSpec(Node node) implements SharedKeys {
    public static final String INSTANCE = "instance";
    public static final String DATA_SOURCE = "dataSource";

    public Node instance() {
        return node.get(INSTANCE);
    }

    public Node dataSource() {
        return node.get(DATA_SOURCE);
    }
}
