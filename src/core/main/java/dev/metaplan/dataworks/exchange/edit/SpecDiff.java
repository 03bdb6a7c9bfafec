package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Free;
import dev.metaplan.dataworks.text.schema.Keyed;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Shape;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the edits that turn one spec into another. Unlike a merge it minds the order of a list, and what the plugin fills
 * in counts as not written.
 */
final class SpecDiff {
    private final Map<String, String> formerNames;
    private final List<Edit> edits = new ArrayList<>();

    private SpecDiff(Map<String, String> formerNames) {
        this.formerNames = formerNames;
    }

    /** The former names are those of renamed list items, by their new ones. */
    static List<Edit> between(Shape shape, Node before, Node after, Map<String, String> formerNames) {
        var diff = new SpecDiff(formerNames);
        Site root = Site.root(shape, before, after);
        if (after.isAbsent() && !before.isAbsent()) {
            diff.add(Edit.Action.REMOVE, root);
        } else {
            diff.compare(root, Field.of("", shape, ""));
        }
        return diff.edits;
    }

    private void add(Edit.Action action, Site site) {
        edits.add(new Edit(action, site, List.of()));
    }

    private void compare(Site site, Field field) {
        Node before = site.before();
        Node after = site.after();
        Shape shape = site.structure();
        if (before.equals(after)) {
            return;
        } else if (after.isAbsent() || Tidying.isDefault(after)) {
            if (before instanceof Mapping && !isTyped(before)) {
                mapping(site);
            } else if (!before.isEmpty() && !Tidying.isDefault(before)) {
                add(Edit.Action.REMOVE, site);
            }
        } else if (after instanceof Mapping
                && (before instanceof Mapping || (before.isAbsent() && isOpenedUp(shape)))) {
            mapping(site);
        } else if (before instanceof Sequence
                && !before.isEmpty()
                && !Tidying.isDefault(before)
                && !after.items().isEmpty()) {
            list(site);
        } else if (!field.same(before, after) || shape.hidesEdit(before, after)) {
            add(after.isEmpty() && !(shape instanceof Free) ? Edit.Action.REMOVE : Edit.Action.SET, site);
        }
    }

    private static boolean isTyped(Node value) {
        return !value.span().file().isEmpty()
                && !Tidying.isDefault(value)
                && !Tidying.withoutDefaults(value).isEmpty();
    }

    private static boolean isOpenedUp(Shape shape) {
        return shape instanceof Struct || shape instanceof MapOf;
    }

    private void mapping(Site site) {
        Shape shape = site.structure();
        Stream.concat(site.after().entries().stream(), site.before().entries().stream())
                .map(Mapping.Entry::key)
                .distinct()
                .forEach(key -> {
                    Field field = shape instanceof Struct struct
                            ? struct.field(key)
                            : Field.of(key, shape instanceof MapOf map ? map.value() : Free.VALUE, "");
                    Site inner = site.under(
                            key,
                            field.shape() instanceof Variant variant ? variant.select(site.after()) : field.shape());
                    if (inner.after().isAbsent()
                            && inner.before() instanceof Mapping
                            && isOpenedUp(inner.structure())) {
                        // A mapping that loses its last key is no longer there, and both must count as the same edit.
                        mapping(inner);
                    } else {
                        compare(inner, field);
                    }
                });
    }

    private void list(Site site) {
        Shape shape = site.structure();
        Shape itemShape =
                shape instanceof Keyed keyed ? keyed.item() : shape instanceof ListOf list ? list.item() : Free.VALUE;
        List<Node> before = site.before().items();
        List<Node> after = site.after().items();
        int[] partners = shape instanceof Keyed keyed
                ? Partners.byKey(keyed, before, after, formerNames)
                : Partners.byValue(itemShape, before, after);
        List<Integer> order = new ArrayList<>();
        int inserted = 0;
        for (int i = 0; i < after.size(); i++) {
            if (partners[i] < 0) {
                List<Integer> previous = List.copyOf(order.subList(Math.max(0, order.size() - 1), order.size()));
                edits.add(new Edit(
                        Edit.Action.INSERT,
                        site.item("+" + inserted++, itemShape, Scalar.ABSENT, after.get(i)),
                        previous));
            } else {
                inserted = 0;
                order.add(partners[i]);
                compare(
                        site.item(String.valueOf(partners[i]), itemShape, before.get(partners[i]), after.get(i)),
                        Field.of("", itemShape, ""));
            }
        }
        Set<Integer> staying = Set.copyOf(order);
        IntStream.range(0, before.size())
                .filter(index -> !staying.contains(index))
                .forEach(index -> add(
                        Edit.Action.REMOVE,
                        site.item(String.valueOf(index), itemShape, before.get(index), Scalar.ABSENT)));
        boolean orderCounts = !(shape instanceof ListOf list && list.order() == ListOf.Order.UNORDERED);
        if (orderCounts && !order.stream().sorted().toList().equals(order)) {
            edits.add(new Edit(Edit.Action.REORDER, site, order));
        }
    }
}
