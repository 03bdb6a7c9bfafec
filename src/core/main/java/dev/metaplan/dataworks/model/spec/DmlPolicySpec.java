package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** What a job does with one sort of row change. */
public record DmlPolicySpec(Node node) implements View {
    public static final String DML_TYPE = "dmlType";
    public static final String DML_ACTION = "dmlAction";
    public static final String FILTER_CONDITION = "filterCondition";

    public Node dmlType() {
        return node.get(DML_TYPE);
    }

    public Node dmlAction() {
        return node.get(DML_ACTION);
    }

    public Node filterCondition() {
        return node.get(FILTER_CONDITION);
    }
}
