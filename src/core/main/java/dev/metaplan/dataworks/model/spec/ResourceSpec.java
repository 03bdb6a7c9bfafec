package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** What any resource may have, whatever its kind. */
public record ResourceSpec(Node node) implements View {

    public Items<ColumnSpec> columns() {
        return new Items<>(node.get(Keys.COLUMNS), ColumnSpec::new, Keys.NAME);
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

    public Node protect() {
        return node.get(Keys.PROTECT);
    }

    public Node renamedFrom() {
        return node.get(Keys.RENAMED_FROM);
    }

    public Node projectId() {
        return node.get(Keys.PROJECT_ID);
    }

    public Node customAttributes() {
        return node.get(Keys.CUSTOM_ATTRIBUTES);
    }
}
