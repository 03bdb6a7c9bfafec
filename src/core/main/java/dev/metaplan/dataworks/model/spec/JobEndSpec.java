package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** A job's source or destination. */
public record JobEndSpec(Node node) implements View {
    public static final String DATA_SOURCE_NAME = "dataSourceName";
    public static final String DATA_SOURCE_PROPERTIES = "dataSourceProperties";
    public static final String CONNECTION_PROPERTIES = "connectionProperties";
    public static final String TIMEZONE = "timezone";

    public Node dataSourceName() {
        return node.get(DATA_SOURCE_NAME);
    }

    public Node dataSourceProperties() {
        return node.get(DATA_SOURCE_PROPERTIES);
    }

    public Node connectionProperties() {
        return dataSourceProperties().get(CONNECTION_PROPERTIES);
    }

    public Node timezone() {
        return dataSourceProperties().get(TIMEZONE);
    }
}
