package dev.metaplan.dataworks.exchange.edit;

import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.schema.Embedded;
import dev.metaplan.dataworks.text.schema.Keyed;
import dev.metaplan.dataworks.text.schema.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in a resource, with its value before and after a revision. */
final class Site {
    private final @Nullable Site parent;
    private final String step;
    private final Shape shape;
    private final Node before;
    private final Node after;

    private Site(@Nullable Site parent, String step, Shape shape, Node before, Node after) {
        this.parent = parent;
        this.step = step;
        this.shape = shape;
        this.before = before;
        this.after = after;
    }

    static Site root(Shape shape, Node before, Node after) {
        return new Site(null, "", shape, before, after);
    }

    Site under(String key, Shape inner) {
        return new Site(this, key, inner, before.get(key), after.get(key));
    }

    /** The step to an item is its index before the revision. */
    Site item(String index, Shape inner, Node old, Node revised) {
        return new Site(this, index, inner, old, revised);
    }

    Site parent() {
        return requireNonNull(parent);
    }

    boolean isRoot() {
        return parent == null;
    }

    boolean isItem() {
        return parent != null && (parent.before instanceof Sequence || parent.after instanceof Sequence);
    }

    String step() {
        return step;
    }

    Shape shape() {
        return shape;
    }

    /** Without the JSON string that the value may have been typed as. */
    Shape structure() {
        return shape instanceof Embedded embedded ? embedded.inner() : shape;
    }

    Node before() {
        return before;
    }

    Node after() {
        return after;
    }

    /** From the resource down to here. */
    List<Site> way() {
        List<Site> way = parent == null ? new ArrayList<>() : parent.way();
        way.add(this);
        return way;
    }

    List<String> steps() {
        return way().stream().skip(1).map(Site::step).toList();
    }

    /** As reports show it, such as {@code columns[id].type}. */
    String path() {
        if (parent == null) {
            return "";
        } else if (!isItem()) {
            return parent.isRoot() ? step : parent.path() + "." + step;
        }
        return parent.path() + "["
                + (parent.structure() instanceof Keyed keyed
                        ? keyed.labelOf(before.or(after))
                        : before.isAbsent() ? "+" : step)
                + "]";
    }
}
