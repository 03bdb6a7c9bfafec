package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.List;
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

    default boolean isAbsent() {
        return false;
    }

    default boolean isUnknown() {
        return false;
    }

    /** Whether it, or anything inside it, is unknown. */
    default boolean holdsUnknown() {
        return isUnknown()
                || items().stream().anyMatch(Node::holdsUnknown)
                || entries().stream().anyMatch(entry -> entry.value().holdsUnknown());
    }

    /** This value and every list and mapping inside it. A recursive walk would keep the JIT busy for much of a build. */
    default List<Node> containers() {
        List<Node> found = new ArrayList<>(List.of(this));
        for (int i = 0; i < found.size(); i++) {
            for (Mapping.Entry entry : found.get(i).entries()) {
                if (!(entry.value() instanceof Scalar)) {
                    found.add(entry.value());
                }
            }
            for (Node item : found.get(i).items()) {
                if (!(item instanceof Scalar)) {
                    found.add(item);
                }
            }
        }
        return found;
    }

    /** The keys and single values in it whose text passes a test. */
    default List<Node> textsWhere(Predicate<String> test) {
        List<Node> found = new ArrayList<>(test.test(text()) ? List.of(this) : List.of());
        for (Node container : containers()) {
            for (Mapping.Entry entry : container.entries()) {
                if (test.test(entry.key())) {
                    found.add(entry.keyAsValue());
                }
                if (test.test(entry.value().text())) {
                    found.add(entry.value());
                }
            }
            for (Node item : container.items()) {
                if (test.test(item.text())) {
                    found.add(item);
                }
            }
        }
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
