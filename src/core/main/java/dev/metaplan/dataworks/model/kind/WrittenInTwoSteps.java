package dev.metaplan.dataworks.model.kind;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;

/** The role that a deploy calls, for a kind with a part that waits for other resources. */
public interface WrittenInTwoSteps {
    /** A kind that lacks this role gets its defaults. */
    static WrittenInTwoSteps of(Kind kind) {
        return kind instanceof WrittenInTwoSteps role ? role : new WrittenInTwoSteps() {};
    }

    /** The state to write first, where the rest must wait until all other resources are written. */
    default Mapping interim(Node live, Mapping target) {
        return target;
    }
}
