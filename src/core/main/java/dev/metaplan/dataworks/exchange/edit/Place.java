package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Span;

/** A stretch of a file, by which a value is known again in the file's own tree. */
record Place(String file, int start, int end) {
    static Place of(Span span) {
        return new Place(span.file(), span.start(), span.end());
    }

    /** Where a value of a file's own tree stands. For an alias, that is its name. */
    static Place ofTyped(Node value) {
        return of(value.span().origin() instanceof Origin.Borrowed alias ? alias.use() : value.span());
    }

    boolean contains(Place other) {
        return file.equals(other.file) && start <= other.start && other.end <= end;
    }
}
