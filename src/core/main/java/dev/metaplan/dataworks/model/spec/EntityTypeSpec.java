package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** An entity type. */
public record EntityTypeSpec(Node node) implements SharedKeys {
    public static final String EXTEND = "extend";
    public static final String ATTRIBUTE_DEFS = "attributeDefs";

    public Items<AttributeSpec> attributeDefs() {
        return new Items<>(node.get(ATTRIBUTE_DEFS), AttributeSpec::new, Keys.NAME);
    }

    public Node extend() {
        return node.get(EXTEND);
    }
}
