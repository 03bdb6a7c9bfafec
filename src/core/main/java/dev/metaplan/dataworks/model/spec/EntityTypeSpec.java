package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** An entity type. */
public record EntityTypeSpec(Node node) implements View {
    public static final String EXTEND = "extend";
    public static final String ATTRIBUTE_DEFS = "attributeDefs";

    public Items<AttributeSpec> attributeDefs() {
        return new Items<>(node.get(ATTRIBUTE_DEFS), AttributeSpec::new, Keys.NAME);
    }

    public Node name() {
        return node.get(Keys.NAME);
    }

    public Node displayName() {
        return node.get(Keys.DISPLAY_NAME);
    }

    public Node description() {
        return node.get(Keys.DESCRIPTION);
    }

    public Node extend() {
        return node.get(EXTEND);
    }
}
