package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** One runtime setting of a job. */
public record SettingSpec(Node node) implements SharedKeys {
    public static final String VALUE = "value";

    public Node value() {
        return node.get(VALUE);
    }
}
