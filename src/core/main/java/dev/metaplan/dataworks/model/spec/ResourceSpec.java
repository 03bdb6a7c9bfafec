package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** What any resource may have, whatever its kind. */
public record ResourceSpec(Node node) implements SharedKeys {

    public Node protect() {
        return node.get(Keys.PROTECT);
    }

    public Node renamedFrom() {
        return node.get(Keys.RENAMED_FROM);
    }

    public Node projectId() {
        return node.get(Keys.PROJECT_ID);
    }
}
