package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.List;

/** The shards of a forEach are nearly the same tree. Held once, the columns of 50,000 take the memory of one table's. */
@SuppressWarnings("ReferenceEquality")
final class SharedParts {
    private SharedParts() {}

    /** The same tree, made of the model's parts wherever those have the same value from the same place. */
    static Node of(Node tree, Node model) {
        if (tree == model) {
            return model;
        }
        boolean same = tree.span().equals(model.span());
        if (tree instanceof Mapping && model instanceof Mapping) {
            List<Mapping.Entry> entries = new ArrayList<>();
            same &= tree.entries().size() == model.entries().size();
            for (Mapping.Entry own : tree.entries()) {
                Mapping.Entry twin = entries.size() < model.entries().size()
                        ? model.entries().get(entries.size())
                        : own;
                Node value = of(own.value(), twin.value());
                boolean shared = value == twin.value()
                        && own.key().equals(twin.key())
                        && own.span().equals(twin.span());
                entries.add(shared ? twin : own.withValue(value));
                same &= shared;
            }
            return same ? model : new Mapping(entries, tree.span());
        } else if (tree instanceof Sequence list && model instanceof Sequence) {
            List<Node> items = new ArrayList<>();
            same &= tree.items().size() == model.items().size();
            for (Node own : tree.items()) {
                Node twin = items.size() < model.items().size() ? model.items().get(items.size()) : own;
                Node item = of(own, twin);
                items.add(item);
                same &= item == twin;
            }
            return same ? model : new Sequence(items, tree.span()).withNotes(list.notes());
        }
        return same && tree.equals(model) ? model : tree;
    }
}
