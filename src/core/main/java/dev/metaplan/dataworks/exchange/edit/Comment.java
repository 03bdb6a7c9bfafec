package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A comment of a file. */
record Comment(int start, String text) {
    /** All of them, by their start. A mark inside a key or a value starts none. */
    static NavigableMap<Integer, Comment> in(Outline outline) {
        NavigableMap<Integer, Comment> byStart = new TreeMap<>();
        String text = outline.text;
        if (text.indexOf(outline.isJson ? '/' : '#') < 0) {
            return byStart;
        }
        BitSet data = data(outline);
        for (int at = data.nextClearBit(0); at < text.length(); ) {
            int end = outline.pastComment(at);
            if (end > at && (outline.isJson || at == 0 || Character.isWhitespace(text.charAt(at - 1)))) {
                byStart.put(at, new Comment(at, text.substring(at, end).stripTrailing()));
                at = end;
            } else {
                at = data.nextClearBit(at + 1);
            }
        }
        return byStart;
    }

    private static BitSet data(Outline outline) {
        var data = new BitSet();
        for (Node value : outline.values()) {
            for (Mapping.Entry entry : Outline.entries(value)) {
                data.set(entry.span().start(), entry.span().end());
            }
            if (value instanceof Scalar) {
                // The first line of a block of text may end with a comment.
                int start = outline.isBlockText(value) ? outline.lineEnd(outline.start(value)) : outline.start(value);
                data.set(start, Math.max(start, outline.end(value)));
            }
        }
        return data;
    }
}
