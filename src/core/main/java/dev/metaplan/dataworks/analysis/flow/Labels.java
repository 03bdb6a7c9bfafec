package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The custom attribute values and comments of a point, from its declaration and from the annotation of its native table. */
public record Labels(Estate estate) {
    public static final List<String> BEARERS =
            List.of(Catalog.DATABASE, Catalog.TABLE, Catalog.ANNOTATION, Catalog.ENTITY);

    /** Each spec that says something about the whole of the holder. */
    private List<Node> specs(Point point) {
        Optional<Resource> declared = point.resource(estate);
        Optional<String> id = estate.all(Catalog.ANNOTATION).isEmpty()
                ? Optional.empty()
                : declared.isEmpty()
                        ? Optional.of(point.holder())
                        : declared.map(Resource::address)
                                .filter(address -> address.prefix().equals(Catalog.TABLE))
                                .flatMap(table -> NativeIds.of(table, estate));
        List<Node> specs = new ArrayList<>(2);
        declared.ifPresent(resource -> specs.add(resource.spec()));
        id.ifPresent(known -> NativeIds.annotations(known, estate).forEach(annotation -> specs.add(annotation.spec())));
        return specs;
    }

    /** Each spec that says something about exactly this point. */
    public List<Node> owners(Point point) {
        return point.isWhole()
                ? specs(point)
                : specs(point).stream()
                        .map(spec -> new TableSpec(spec)
                                .columns()
                                .namedInAnyCase(point.column())
                                .node())
                        .filter(Node::isKnown)
                        .toList();
    }

    /** By attribute. A column has its table's values where it has none of its own, and a table its database's. There are two where the annotation disagrees. */
    public Map<String, Set<String>> of(Point point) {
        Map<String, Set<String>> values = new TreeMap<>();
        point.database(estate).ifPresent(database -> values.putAll(own(Point.whole(database.address()))));
        values.putAll(own(new Point(point.holder(), "")));
        values.putAll(own(point));
        return values;
    }

    public Map<String, Set<String>> own(Point point) {
        Map<String, Set<String>> values = new TreeMap<>();
        for (Node owner : owners(point)) {
            for (Mapping.Entry entry :
                    new ResourceSpec(owner).customAttributes().entries()) {
                if (!entry.value().text().isEmpty()) {
                    values.computeIfAbsent(entry.key(), any -> new TreeSet<>())
                            .add(entry.value().text());
                }
            }
        }
        return values;
    }

    /** The columns that either spec of a table names. */
    public List<Point> columns(Point table) {
        return specs(table).stream()
                .flatMap(spec -> new TableSpec(spec).columns().names().stream())
                .map(name -> table.column(name, estate))
                .distinct()
                .toList();
    }

    /** The table that a Table or a TableAnnotation is about. */
    public Point tableOf(Address address) {
        return address.prefix().equals(Catalog.ANNOTATION) ? Point.of(address.path(), estate) : Point.whole(address);
    }

    /** The resources whose custom attributes can classify data. */
    public List<Resource> bearers() {
        return BEARERS.stream().flatMap(prefix -> estate.all(prefix).stream()).toList();
    }

    /** Every table, entity or column that is given a value for one of the attributes that count there. A database gives it to its tables. */
    public List<Point> labelled(Predicate<String> onTables, Predicate<String> onColumns) {
        Set<Point> points = new LinkedHashSet<>();
        for (Resource resource : bearers()) {
            Address address = resource.address();
            if (hasValue(resource.spec(), onTables)) {
                points.addAll(
                        address.prefix().equals(Catalog.DATABASE)
                                ? estate.within(Catalog.TABLE, address.path()).stream()
                                        .map(table -> Point.whole(table.address()))
                                        .toList()
                                : List.of(tableOf(address)));
            }
            for (Node column : resource.spec().get(Keys.COLUMNS).items()) {
                if (hasValue(column, onColumns)) {
                    points.add(tableOf(address).column(column.text(Keys.NAME), estate));
                }
            }
        }
        return List.copyOf(points);
    }

    private static boolean hasValue(Node owner, Predicate<String> attributes) {
        for (Mapping.Entry entry : owner.get(Keys.CUSTOM_ATTRIBUTES).entries()) {
            if (attributes.test(entry.key()) && !entry.value().text().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Such as {@code pii P3, tier gold}. */
    public static String describe(Map<String, Set<String>> values) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + " " + String.join(" and ", value.getValue()))
                .collect(joining(", "));
    }
}
