package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Span;

/** Identifies a key or value of a file. Unlike its span, it is the same in a loaded spec and in the tree of the file itself. */
record NodeId(String file, int start, int end) {
    static NodeId of(Span span) {
        return new NodeId(span.file(), span.start(), span.end());
    }

    /** That of a value in the tree of a file. An alias goes by its name, not by what it stands for. */
    static NodeId ofTyped(Node value) {
        return of(value.span().origin() instanceof Origin.Borrowed alias ? alias.use() : value.span());
    }

    static NodeId ofDeclaration(Resource resource) {
        return of(resource.spec().span().source());
    }

    boolean contains(NodeId other) {
        return file.equals(other.file) && start <= other.start && other.end <= end;
    }
}
