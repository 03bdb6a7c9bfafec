package dev.metaplan.dataworks.text.document;

import java.util.List;

/**
 * Where a value came from. The origin of a list or mapping holds for all that is inside it, which is shared between its
 * uses and so cannot say so itself. {@link Trail} follows a path and gathers them.
 */
public sealed interface Origin {
    /** An origin that leads nowhere else. */
    enum Plain implements Origin {
        /** The span is the value's own text. */
        FILE,
        /** It is part of the JSON inside a string, and the span is that whole string. */
        INSIDE_TEXT,
        /** No file says it; the plugin filled it in. */
        DEFAULT,
        /** It is from the service or the ledger. */
        NO_FILE
    }

    /** How a value is brought to another place. */
    enum Means {
        ALIAS,
        VARIABLE,
        TEMPLATE,
        FOR_EACH
    }

    /**
     * The value is used by name.
     *
     * @param use where the name stands
     * @param definition the span that this value has where it is defined
     */
    record Borrowed(Means means, String name, Span use, Span definition) implements Origin {}

    /** The span is a text into which these values were put. */
    record Composed(List<Borrowed> parts, Origin text) implements Origin {}
}
