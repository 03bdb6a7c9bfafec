package dev.metaplan.dataworks.text.document;

import java.util.ArrayList;
import java.util.List;

/**
 * A value that was reached from a resource, with each alias, variable, template or forEach on the way to it.
 *
 * @param borrowings the outermost first; empty if the value stands in the resource itself
 */
public record Trail(Node value, List<Origin.Borrowed> borrowings) {
    public static Trail from(Node resource) {
        return new Trail(resource, List.of()).to(resource);
    }

    public Trail get(String key) {
        return to(value.get(key));
    }

    public Trail item(String key, String text) {
        return to(value.item(key, text));
    }

    private Trail to(Node next) {
        List<Origin.Borrowed> all = new ArrayList<>(borrowings);
        for (Span span = next.span(); span.origin() instanceof Origin.Borrowed borrowed; span = borrowed.definition()) {
            all.add(borrowed);
        }
        return new Trail(next, List.copyOf(all));
    }
}
