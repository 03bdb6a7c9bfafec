package dev.metaplan.dataworks.document;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list of values. */
public final class Sequence implements Node {
    private final Span span;
    private final int notes;
    private final @Nullable Supplier<List<Node>> unpack;
    private @Nullable List<Node> items;
    // Built by the first look-up. A list is nearly always searched by one key.
    private volatile @Nullable Index index;

    private record Index(String key, Map<String, Node> items) {}

    public Sequence(List<Node> items, Span span) {
        this(List.copyOf(items), null, span, 0);
    }

    private Sequence(@Nullable List<Node> items, @Nullable Supplier<List<Node>> unpack, Span span, int notes) {
        this.items = items;
        this.unpack = unpack;
        this.span = span;
        this.notes = notes;
    }

    /** A list whose items are made when they are first needed. Its notes often answer in their place. */
    public static Sequence packed(Supplier<List<Node>> unpack, Span span, int notes) {
        return new Sequence(null, unpack, span, notes);
    }

    public Sequence withNotes(int flags) {
        return new Sequence(items(), null, span, flags);
    }

    /** Flags about the items, which only their author understands; or 0. A changed copy of the list has none. */
    public int notes() {
        return notes;
    }

    public static Sequence of(List<? extends Node> items) {
        return new Sequence(List.copyOf(items), Span.NONE);
    }

    public static Sequence ofTexts(Collection<String> texts) {
        return of(texts.stream().map(Scalar::of).toList());
    }

    /** The list with each item changed; anything but a list is returned as it is. */
    public static Node map(Node list, Function<Node, ? extends Node> change) {
        return list instanceof Sequence
                ? new Sequence(list.items().stream().<Node>map(change).toList(), list.span())
                : list;
    }

    @Override
    public List<Node> items() {
        // The list is immutable, so threads that race here need no lock.
        List<Node> known = items;
        if (known == null) {
            known = glance();
            items = known;
        }
        return known;
    }

    /** The items, without keeping them. */
    private List<Node> glance() {
        List<Node> known = items;
        return known != null ? known : List.copyOf(requireNonNull(unpack).get());
    }

    @Override
    public Span span() {
        return span;
    }

    @Override
    public Node item(String key, String text) {
        Index built = index;
        if (built == null || !built.key().equals(key)) {
            built = new Index(
                    key,
                    items().stream().collect(toMap(item -> item.text(key), item -> item, (first, second) -> first)));
            index = built;
        }
        return built.items().getOrDefault(text, Scalar.ABSENT);
    }

    @Override
    public Node withSpan(Span other) {
        return new Sequence(items(), other);
    }

    @Override
    public boolean isEmpty() {
        return items().isEmpty();
    }

    @Override
    public Node mapScalars(Function<Scalar, Node> change) {
        return map(this, item -> item.mapScalars(change));
    }

    /** A deploy compares each packed table once with the ledger, and it stays packed. A diff compares two for each environment. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Sequence sequence
                        && ((unpack != null && sequence.unpack != null)
                                ? items().equals(sequence.items())
                                : glance().equals(sequence.glance())));
    }

    @Override
    public int hashCode() {
        return items().hashCode();
    }

    @Override
    public String toString() {
        return Json.write(this);
    }
}
