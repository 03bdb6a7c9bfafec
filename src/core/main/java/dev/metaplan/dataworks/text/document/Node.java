package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A value in a file, a reply or the ledger. Spans take no part in equality. Asking for what is not there gives
 * {@link Scalar#ABSENT}, so lookups chain without null checks.
 */
public sealed interface Node permits Scalar, Hidden, Sequence, Mapping {
    Span span();

    default Position at() {
        return span().position();
    }

    /** The same value with another span. What is inside it is shared, and keeps its own. */
    Node withSpan(Span other);

    /** The same value, as one that the plugin filled in. Findings about it still point where they did. */
    default Node asDefault() {
        return withSpan(span().from(Origin.Plain.DEFAULT));
    }

    /** The same tree, as it is used by name in another place. */
    default Node borrowed(Origin.Means means, String name, Span use) {
        return withSpan(span().from(new Origin.Borrowed(means, name, use, span())));
    }

    /** A part of this list or mapping, to stand without it. It keeps the record of how this was borrowed. */
    default Node lend(Node part) {
        return span().origin() instanceof Origin.Borrowed whole
                ? withSpan(whole.definition()).lend(part).borrowed(whole.means(), whole.name(), whole.use())
                : part;
    }

    /** The first item of a list that has this text under a key. */
    default Node item(String key, String text) {
        return Scalar.ABSENT;
    }

    default Node get(String key) {
        return isUnknown() ? this : Scalar.ABSENT;
    }

    default List<Node> items() {
        return List.of();
    }

    default List<Mapping.Entry> entries() {
        return List.of();
    }

    /** A scalar as it was typed; empty for anything else. */
    default String text() {
        return "";
    }

    default String text(String key) {
        return get(key).text();
    }

    default List<String> texts() {
        return items().stream().filter(Node::isKnown).map(Node::text).toList();
    }

    default boolean isTrue() {
        return text().equals("true");
    }

    /** Whether it is a scalar that JSON would put in quotes. */
    default boolean isText() {
        return this instanceof Scalar scalar && scalar.type() == Scalar.Type.TEXT;
    }

    default boolean isAbsent() {
        return false;
    }

    default boolean isUnknown() {
        return false;
    }

    /** Whether it, or anything inside it, is unknown. */
    default boolean holdsUnknown() {
        return holds(Node::isUnknown);
    }

    /** Whether it, or anything inside it, passes a test. */
    default boolean holds(Predicate<Node> test) {
        return test.test(this)
                || items().stream().anyMatch(item -> item.holds(test))
                || entries().stream().anyMatch(entry -> entry.value().holds(test));
    }

    /** Visits this value, and then each value inside it. */
    default void walk(Consumer<Node> action) {
        action.accept(this);
        if (this instanceof Sequence) {
            for (Node item : items()) {
                item.walk(action);
            }
        } else if (this instanceof Mapping) {
            for (Mapping.Entry entry : entries()) {
                entry.value().walk(action);
            }
        }
    }

    /** The keys and single values in it whose text passes a test. */
    default List<Node> textsWhere(Predicate<String> test) {
        List<Node> found = new ArrayList<>();
        walk(value -> {
            if (test.test(value.text())) {
                found.add(value);
            }
            if (value instanceof Mapping mapping) {
                for (Mapping.Entry entry : mapping.entries()) {
                    if (test.test(entry.key())) {
                        found.add(entry.keyAsValue());
                    }
                }
            }
        });
        return found;
    }

    default boolean isKnown() {
        return !isAbsent() && !isUnknown();
    }

    /** Absent, or an empty text, list or mapping. The service makes no difference between these. */
    boolean isEmpty();

    default Node or(Node other) {
        return isAbsent() ? other : this;
    }

    default Mapping asMapping() {
        return Mapping.empty();
    }

    /** The same tree with each scalar replaced. */
    Node mapScalars(Function<Scalar, Node> change);
}
