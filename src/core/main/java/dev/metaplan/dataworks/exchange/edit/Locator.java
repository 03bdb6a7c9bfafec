package dev.metaplan.dataworks.exchange.edit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.document.Trail;
import dev.metaplan.dataworks.text.schema.Free;
import dev.metaplan.dataworks.text.schema.Keyed;
import dev.metaplan.dataworks.text.schema.Shape;
import dev.metaplan.dataworks.text.schema.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the spots in the files where an edit of one resource could be made, the best first. */
final class Locator {
    private final Function<String, Optional<Outline>> outlines;
    private final Place declaration;
    private final Node typed;

    /** An edit is the resource's own if it touches nothing that is brought in by name. */
    record Spot(TextEdit edit, boolean own) {}

    Locator(Function<String, Optional<Outline>> outlines, Resource resource) {
        this.outlines = outlines;
        this.declaration = Place.of(resource.spec().span().source());
        this.typed = at(declaration).orElse(Scalar.ABSENT);
    }

    private Optional<Node> at(Place place) {
        return outlines.apply(place.file()).flatMap(outline -> outline.at(place));
    }

    private Optional<Place> listOf(Place item) {
        return outlines.apply(item.file()).flatMap(outline -> outline.listOf(item));
    }

    /** The text that spells a value out. There is none for a default, or for a text that is put together. */
    private Optional<Node> source(Node value) {
        Span span = value.span().source();
        boolean composed =
                span.origin() instanceof Origin.Composed text && !text.parts().isEmpty();
        return composed || span.origin() == Origin.Plain.DEFAULT ? Optional.empty() : at(Place.of(span));
    }

    List<Spot> spots(Edit edit) {
        List<Site> way = edit.site().way();
        int borrowedFrom = (int) way.stream()
                .takeWhile(site -> !(site.before().span().origin() instanceof Origin.Borrowed))
                .count();
        // Only a new value for the site itself touches what the site borrows.
        boolean own = borrowedFrom >= way.size() - (edit.action() == Edit.Action.REMOVE ? 1 : 0);
        List<TextEdit> found = candidates(edit, way).distinct().toList();
        return IntStream.range(0, found.size())
                .mapToObj(i ->
                        new Spot(found.get(i), declaration.contains(found.get(i).target()) && (own || i > 0)))
                .toList();
    }

    private Stream<TextEdit> candidates(Edit edit, List<Site> way) {
        Site site = edit.site();
        for (Site outer : edit.action() == Edit.Action.REORDER ? way : way.subList(0, way.size() - 1)) {
            Optional<Node> text = outer.before() instanceof Scalar
                    ? Optional.empty()
                    : source(outer.before()).filter(Scalar.class::isInstance);
            if (text.isPresent()) {
                return Stream.of(replacement(text.get(), outer));
            }
        }
        return switch (edit.action()) {
            case SET ->
                isMissing(site) ? additions(way) : source(site.before()).map(old -> replacement(old, site)).stream();
            case REMOVE -> removals(site);
            case INSERT -> Stream.concat(insertion(edit).stream(), graft(typed, way).stream());
            case REORDER -> reorderings(edit);
        };
    }

    /** A required key that is missing has an unknown value, which points at its mapping. */
    private static boolean isMissing(Site site) {
        Node before = site.before();
        return before.isAbsent()
                || Tidying.isDefault(before)
                || (before.isUnknown()
                        && before.span().equals(site.parent().before().span()));
    }

    /** A value that was typed as JSON in a string stays one. */
    private TextEdit replacement(Node old, Site site) {
        Node value = written(site, Scalar.ABSENT);
        boolean asText =
                !(value instanceof Scalar) && !(Tidying.nested(old) instanceof Scalar) && old instanceof Scalar;
        return new TextEdit.Replace(Place.ofTyped(old), Free.VALUE, asText ? Scalar.of(Json.write(value)) : value);
    }

    /** Next to the value's neighbours, wherever they come from; or else in the resource, on top of its template. */
    private Stream<TextEdit> additions(List<Site> way) {
        Stream<TextEdit> nearest = IntStream.iterate(way.size() - 2, i -> i >= 0, i -> i - 1)
                .filter(i -> source(way.get(i).before())
                        .filter(Mapping.class::isInstance)
                        .isPresent())
                .limit(1)
                .boxed()
                .flatMap(i -> graft(source(way.get(i).before()).orElseThrow(), way.subList(i, way.size())).stream());
        return Stream.concat(nearest, graft(typed, way).stream());
    }

    /** Follows the way inside a typed value for as long as it is there, and adds the rest. */
    private Optional<TextEdit> graft(Node container, List<Site> way) {
        if (way.size() < 2 || container instanceof Scalar || Outline.isAlias(container)) {
            return Optional.empty();
        }
        Shape shape = way.get(0).structure();
        Site next = way.get(1);
        List<Site> rest = way.subList(1, way.size());
        Place place = Place.ofTyped(container);
        if (container instanceof Sequence) {
            String key =
                    shape instanceof Keyed keyed ? keyed.labelOf(next.before().or(next.after())) : next.step();
            return container.items().stream()
                    .filter(item -> next.before().isKnown()
                            && Place.ofTyped(item).equals(Place.of(next.before().span())))
                    .findFirst()
                    .map(item -> graft(item, rest))
                    .orElseGet(() ->
                            Optional.of(new TextEdit.Insert(place, place, key, next.shape(), nested(rest, container))));
        }
        Optional<Node> present = Outline.entries(container).stream()
                .filter(entry -> (shape instanceof Struct struct
                                ? struct.field(entry.key()).name()
                                : entry.key())
                        .equals(next.step()))
                .map(Mapping.Entry::value)
                .findFirst();
        if (present.isPresent()) {
            return present.get().isAbsent() || rest.size() == 1
                    ? Optional.of(
                            new TextEdit.Replace(Place.ofTyped(present.get()), next.shape(), nested(rest, container)))
                    : graft(present.get(), rest);
        }
        Set<String> following = shape instanceof Struct struct ? NewValues.keysAfter(struct, next.step()) : Set.of();
        String key = shape instanceof Struct ? NewValues.key(next.step(), model(container)) : next.step();
        return Optional.of(new TextEdit.Put(place, key, following, next.shape(), nested(rest, container)));
    }

    /** The value for the first site that holds nothing but the last one's, and the keys of the items on the way. */
    private Node nested(List<Site> way, Node container) {
        Node value = NewValues.plain(way.get(way.size() - 1));
        for (int i = way.size() - 1; i > 0; i--) {
            Site site = way.get(i);
            Site outer = site.parent();
            Mapping identity = outer.isItem() && outer.parent().structure() instanceof Keyed keyed
                    ? outer.before().asMapping().filter(entry -> keyed.key().contains(entry.key()))
                    : Mapping.empty();
            value = site.isItem() ? Sequence.of(List.of(value)) : identity.with(site.step(), value);
        }
        return NewValues.spelt(way.get(0).shape(), value, model(container), hasForEach());
    }

    private Node written(Site site, Node container) {
        return nested(List.of(site), container);
    }

    /** A mapping whose keys show how this part of the file spells them. */
    private Node model(Node container) {
        return container.items().stream().findFirst().orElse(container) instanceof Mapping mapping && !mapping.isEmpty()
                ? mapping
                : typed;
    }

    private boolean hasForEach() {
        return typed.asMapping().find(Keys.FOR_EACH).isPresent();
    }

    private Stream<TextEdit> removals(Site site) {
        if (site.isRoot()) {
            return Stream.of(new TextEdit.Drop(declaration));
        } else if (site.isItem()) {
            return asItem(site.before()).stream().map(TextEdit.Drop::new);
        }
        // Where the resource overrides its template, only null keeps the template's value from showing through.
        return site.parent().before().entries().stream()
                .filter(entry -> entry.key().equals(site.step()))
                .flatMap(entry -> Stream.concat(
                        Stream.of(new TextEdit.Drop(Place.of(entry.span()))),
                        at(Place.of(entry.value().span())).stream()
                                .filter(old ->
                                        typed.asMapping().find(Keys.TEMPLATE).isPresent()
                                                && declaration.contains(Place.ofTyped(old))
                                                && !(entry.value().span().origin() instanceof Origin.Borrowed))
                                .map(old -> new TextEdit.Replace(Place.ofTyped(old), Free.VALUE, Scalar.ABSENT))));
    }

    /** Where a value stands as an item of a list, by name or spelt out. */
    private Optional<Place> asItem(Node value) {
        List<Span> spans = new ArrayList<>();
        Trail.from(value).borrowings().forEach(borrowed -> spans.add(borrowed.use()));
        spans.add(value.span().source());
        return spans.stream()
                .map(Place::of)
                .filter(place -> listOf(place).isPresent())
                .findFirst();
    }

    private Optional<TextEdit> insertion(Edit edit) {
        Site site = edit.site();
        boolean first = edit.items().isEmpty();
        return asItem(site.parent()
                        .before()
                        .items()
                        .get(first ? 0 : edit.items().get(0)))
                .map(neighbour -> {
                    Place list = listOf(neighbour).orElseThrow();
                    return new TextEdit.Insert(
                            list,
                            first ? list : neighbour,
                            site.step(),
                            site.shape(),
                            written(site, at(list).orElseThrow()));
                });
    }

    private Stream<TextEdit> reorderings(Edit edit) {
        Map<Place, List<Place>> byList = edit.items().stream()
                .flatMap(index -> asItem(edit.site().before().items().get(index)).stream())
                .collect(groupingBy(item -> listOf(item).orElseThrow(), LinkedHashMap::new, toList()));
        return byList.entrySet().stream().map(list -> new TextEdit.Reorder(list.getKey(), list.getValue()));
    }
}
