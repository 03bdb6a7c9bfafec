package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.schema.Overlay;
import dev.metaplan.dataworks.text.schema.Shape;
import java.util.List;
import java.util.Set;

/** One change to what a file has typed. */
sealed interface TextEdit {
    /** The value, list, mapping or key that it is made at. */
    NodeId target();

    /** What it writes, if anything. */
    default Node value() {
        return Scalar.ABSENT;
    }

    /** Edits of equal identity would write the same part of the text, and so are joined. */
    default List<Object> identity() {
        return List.of(getClass(), target());
    }

    /** One edit that does the work of both, as far as they agree. */
    default TextEdit joined(TextEdit later) {
        return later;
    }

    record Replace(NodeId target, Shape shape, Node value) implements TextEdit {
        @Override
        public TextEdit joined(TextEdit later) {
            return new Replace(target, shape, Overlay.of(shape, value, later.value()));
        }
    }

    /**
     * Adds a key to a mapping.
     *
     * @param following the keys that it should stand before, in lower case
     */
    record Put(NodeId target, String key, Set<String> following, Shape shape, Node value) implements TextEdit {
        @Override
        public List<Object> identity() {
            return List.of(target, key);
        }

        @Override
        public TextEdit joined(TextEdit later) {
            return new Put(target, key, following, shape, Overlay.of(shape, value, later.value()));
        }
    }

    /**
     * Adds an item to a list.
     *
     * @param after the item that it follows; the list itself for its start
     * @param label tells it from other new items that follow the same one
     */
    record Insert(NodeId target, NodeId after, String label, Shape shape, Node value) implements TextEdit {
        @Override
        public List<Object> identity() {
            return List.of(target, after, label);
        }

        @Override
        public TextEdit joined(TextEdit later) {
            return new Insert(target, after, label, shape, Overlay.of(shape, value, later.value()));
        }
    }

    /** Removes a key with its value, an item or a document. */
    record Drop(NodeId target) implements TextEdit {}

    /** Puts these items of a list in this order. Any others stay where they are. */
    record Reorder(NodeId target, List<NodeId> order) implements TextEdit {}
}
