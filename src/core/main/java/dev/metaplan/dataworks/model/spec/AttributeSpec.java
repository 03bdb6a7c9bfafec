package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** An attribute that an entity type defines. */
public record AttributeSpec(Node node) implements View {
    public static final String ALLOWED_VALUES = "allowedValues";
    public static final String IS_OPTIONAL = "isOptional";

    public Node name() {
        return node.get(Keys.NAME);
    }

    public Node displayName() {
        return node.get(Keys.DISPLAY_NAME);
    }

    public Node description() {
        return node.get(Keys.DESCRIPTION);
    }

    public Node type() {
        return node.get(Keys.TYPE);
    }

    public Node allowedValues() {
        return node.get(ALLOWED_VALUES);
    }

    public Node isOptional() {
        return node.get(IS_OPTIONAL);
    }

    public Node searchFilterEnabled() {
        return node.get(Keys.SEARCH_FILTER_ENABLED);
    }

    public boolean isRequired() {
        return isOptional().text().equals("false");
    }
}
