package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Position;

/** A typed way to read a tree. It copies nothing, and whatever the tree lacks is absent, as with {@link Node#get}. */
public interface View {
    Node node();

    default Position at() {
        return node().at();
    }

    default boolean isKnown() {
        return node().isKnown();
    }

    default boolean isUnknown() {
        return node().isUnknown();
    }

    default Mapping asMapping() {
        return node().asMapping();
    }
}
