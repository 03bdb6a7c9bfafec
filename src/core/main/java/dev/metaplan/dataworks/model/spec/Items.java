package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Function;

/** A list in a tree, with a view for each item. */
public final class Items<T extends View> extends AbstractList<T> implements View, RandomAccess {
    private final Node node;
    private final Function<Node, T> view;
    private final String nameKey;

    /** For items that have no names. */
    Items(Node node, Function<Node, T> view) {
        this(node, view, "");
    }

    Items(Node node, Function<Node, T> view, String nameKey) {
        this.node = node;
        this.view = view;
        this.nameKey = nameKey;
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public T get(int index) {
        return view.apply(node.items().get(index));
    }

    @Override
    public int size() {
        return node.items().size();
    }

    /** The first item of this name, or a view of nothing. It takes the same time in a list of any length. */
    public T named(String name) {
        return view.apply(node.item(nameKey, name));
    }

    /** The same, or else the first whose name differs only by case. */
    public T namedInAnyCase(String name) {
        T exact = named(name);
        return exact.isKnown()
                ? exact
                : view.apply(node.items().stream()
                        .filter(item -> item.text(nameKey).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(Scalar.ABSENT));
    }

    /** Whether an item has this name, in any case. */
    public boolean has(String name) {
        return namedInAnyCase(name).isKnown();
    }

    /** The names of those that have a flag set, such as the columns of a key. */
    public List<String> namesWith(String flag) {
        return node.items().stream()
                .filter(item -> item.get(flag).isTrue())
                .map(item -> item.text(nameKey))
                .toList();
    }

    /** In order. The name of an item with a mistake there is empty. */
    public List<String> names() {
        return node.items().stream().map(item -> item.text(nameKey)).toList();
    }

    /** The list with each item changed. */
    public Node map(Function<T, ? extends Node> change) {
        return Sequence.map(node, view.andThen(change));
    }
}
