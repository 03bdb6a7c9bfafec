package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;
import java.util.List;

/** A lineage relationship. */
public record LineageSpec(Node node) implements SharedKeys {
    public static final String SRC_ENTITY = "srcEntity";
    public static final String DST_ENTITY = "dstEntity";
    public static final String TASK = "task";

    /** What moves the data: its id, type and attributes. */
    public ResourceSpec task() {
        return new ResourceSpec(node.get(TASK));
    }

    public Node srcEntity() {
        return node.get(SRC_ENTITY);
    }

    public Node dstEntity() {
        return node.get(DST_ENTITY);
    }

    public List<Node> ends() {
        return List.of(srcEntity(), dstEntity());
    }
}
