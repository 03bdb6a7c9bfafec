package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A file as it was typed: its text, and its tree with no variable filled in and no shape applied. */
final class Outline {
    final SourceFile file;
    final String text;
    final boolean isJson;
    final List<Node> documents;

    /** How many mistakes the parser has found. */
    final int faults;

    private final Map<NodeId, Node> values = new LinkedHashMap<>();
    private final Map<NodeId, NodeId> listsByItem = new HashMap<>();
    private @Nullable NavigableMap<Integer, Comment> comments;

    Outline(SourceFile file) {
        this.file = file;
        this.text = file.text();
        this.isJson = file.isJson();
        ParsedFile parsed = ParsedFile.of(file);
        this.documents = parsed.documents();
        this.faults = parsed.findings().size();
        documents.forEach(this::index);
    }

    private void index(Node value) {
        values.put(NodeId.ofTyped(value), value);
        for (Node part : parts(value)) {
            if (value instanceof Sequence) {
                listsByItem.put(NodeId.ofTyped(part), NodeId.ofTyped(value));
            }
            index(part);
        }
    }

    static boolean isAlias(Node value) {
        return value.span().origin() instanceof Origin.Borrowed;
    }

    /** Whether it is a list or mapping that is spelt out, and no alias. */
    static boolean hasMembers(Node value) {
        return !(value instanceof Scalar) && !isAlias(value);
    }

    /** The values that are typed inside a list or mapping. */
    static List<Node> parts(Node value) {
        return value instanceof Sequence && !isAlias(value)
                ? value.items()
                : entries(value).stream().map(Mapping.Entry::value).toList();
    }

    /** The entries that are typed inside a mapping, which those from a merge key are not. */
    static List<Mapping.Entry> entries(Node value) {
        NodeId whole = NodeId.ofTyped(value);
        List<Mapping.Entry> typed = new ArrayList<>();
        int end = whole.start();
        for (Mapping.Entry entry : value.entries()) {
            if (whole.contains(NodeId.of(entry.span())) && entry.span().start() >= end) {
                typed.add(entry);
                end = NodeId.ofTyped(entry.value()).end();
            }
        }
        return typed;
    }

    Collection<Comment> comments() {
        return comments(0, text.length());
    }

    /** Those that start in this stretch. */
    Collection<Comment> comments(int from, int to) {
        if (comments == null) {
            comments = Comment.in(this);
        }
        return comments.subMap(from, Math.max(from, to)).values();
    }

    /** Every value, in the order of the text. */
    Collection<Node> values() {
        return values.values();
    }

    Optional<Node> at(NodeId id) {
        return Optional.ofNullable(values.get(id));
    }

    Optional<NodeId> listOf(NodeId item) {
        return Optional.ofNullable(listsByItem.get(item));
    }

    /** Where a value starts, past its anchor and tag. */
    int start(Node value) {
        NodeId id = NodeId.ofTyped(value);
        int at = id.start();
        // The anchor or tag of a first key stands where its mapping starts.
        List<Mapping.Entry> entries = entries(value);
        int limit = entries.isEmpty() ? id.end() : entries.get(0).span().start();
        while (at < limit && (text.charAt(at) == '&' || text.charAt(at) == '!')) {
            at = Math.min(pastBlanks(past(at, letter -> !Character.isWhitespace(letter))), limit);
        }
        return at;
    }

    /** Where a value ends. The parser counts the line breaks after a block of text to it. */
    int end(Node value) {
        NodeId id = NodeId.ofTyped(value);
        return Math.max(id.start(), before(id.end(), letter -> letter == ' ' || isLineBreak(letter)));
    }

    /** The first character of a value, which tells its style; a space for one that has none. */
    char opening(Node value) {
        int start = start(value);
        return start < NodeId.ofTyped(value).end() ? text.charAt(start) : ' ';
    }

    boolean isFlow(Node value) {
        return opening(value) == '{' || opening(value) == '[';
    }

    boolean isBlockText(Node value) {
        return opening(value) == '|' || opening(value) == '>';
    }

    /** The next offset that is neither white space nor a comment. */
    int pastBlanks(int from) {
        int at = past(from, Character::isWhitespace);
        while (pastComment(at) > at) {
            at = past(pastComment(at), Character::isWhitespace);
        }
        return at;
    }

    /** The end of the comment that starts here; the same offset if none does. */
    int pastComment(int at) {
        if (isJson && text.startsWith("/*", at)) {
            int end = text.indexOf("*/", at + 2);
            return end < 0 ? text.length() : end + 2;
        }
        return text.startsWith(isJson ? "//" : "#", at) ? lineEnd(at) : at;
    }

    /** Whether only spaces stand before it on its line. */
    boolean startsLine(int from) {
        int at = before(from, Outline::isSpace);
        return at == 0 || isLineBreak(text.charAt(at - 1));
    }

    /** Whether only spaces stand after it on its line. */
    boolean endsLine(int from) {
        int at = pastSpaces(from);
        return at == text.length() || isLineBreak(text.charAt(at));
    }

    int pastSpaces(int from) {
        return past(from, Outline::isSpace);
    }

    int lineStart(int from) {
        return before(from, letter -> !isLineBreak(letter));
    }

    /** Where the line break stands. */
    int lineEnd(int from) {
        return past(from, letter -> !isLineBreak(letter));
    }

    int nextLine(int from) {
        int end = lineEnd(from);
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    /** The start of the line above the one that starts here. */
    int previousLine(int lineStart) {
        return lineStart(lineStart - (text.startsWith("\r\n", lineStart - 2) ? 2 : 1));
    }

    int column(int at) {
        return at - lineStart(at);
    }

    /** The white space at the start of the line. */
    String indentation(int at) {
        int start = lineStart(at);
        return text.substring(start, pastSpaces(start));
    }

    /** The end of the run of such characters that starts here. */
    private int past(int from, IntPredicate skipped) {
        int at = from;
        while (at < text.length() && skipped.test(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The start of the run of such characters that ends here. */
    private int before(int from, IntPredicate skipped) {
        int at = from;
        while (at > 0 && skipped.test(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    private static boolean isSpace(int character) {
        return character == ' ' || character == '\t';
    }

    static boolean isLineBreak(int character) {
        return character == '\n' || character == '\r';
    }

    static boolean breaksLine(String text) {
        return text.chars().anyMatch(Outline::isLineBreak);
    }
}
