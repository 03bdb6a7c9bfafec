package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.BitSet;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The comments of one file. A mark inside a key or a value starts none. */
final class Comments {
    private final NavigableMap<Integer, Comment> byStart = new TreeMap<>();

    record Comment(int start, String text) {}

    Comments(Outline outline) {
        String text = outline.text();
        if (text.indexOf(outline.isJson() ? '/' : '#') < 0) {
            return;
        }
        BitSet data = data(outline);
        for (int at = data.nextClearBit(0); at < text.length(); ) {
            int end = outline.pastComment(at);
            if (end > at && (outline.isJson() || at == 0 || Character.isWhitespace(text.charAt(at - 1)))) {
                byStart.put(at, new Comment(at, text.substring(at, end).stripTrailing()));
                at = end;
            } else {
                at = data.nextClearBit(at + 1);
            }
        }
    }

    private static BitSet data(Outline outline) {
        var data = new BitSet();
        for (Node value : outline.values()) {
            Outline.entries(value)
                    .forEach(
                            entry -> data.set(entry.span().start(), entry.span().end()));
            if (value instanceof Scalar) {
                // The first line of a block of text may end with a comment.
                int start = outline.isBlockText(value) ? outline.lineEnd(outline.start(value)) : outline.start(value);
                data.set(start, Math.max(start, outline.end(value)));
            }
        }
        return data;
    }

    Collection<Comment> all() {
        return byStart.values();
    }

    /** Those that start in this stretch. */
    Collection<Comment> between(int from, int to) {
        return byStart.subMap(from, Math.max(from, to)).values();
    }
}
