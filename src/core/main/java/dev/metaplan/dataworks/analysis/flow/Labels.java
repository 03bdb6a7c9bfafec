package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.catalog.ColumnFact;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.table.TableShape;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.CustomAttributeSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The custom attribute values and comments of an asset, from its declaration and from the annotation of its native table. */
public record Labels(Estate estate) {
    private static final List<String> BEARERS = Stream.of(
                    Capability.HOLDS_TABLES, Capability.HOLDS_ROWS, Capability.OVERLAY, Capability.HOLDS_LINEAGE)
            .flatMap(capability -> Kinds.with(capability).stream())
            .map(Kind::prefix)
            .distinct()
            .toList();

    /** Whether the custom attributes of such a resource can classify data. */
    public static boolean isBearer(Address address) {
        return BEARERS.contains(address.prefix());
    }

    /** Each spec that says something about the whole of the holder. */
    private List<Node> specs(Asset asset) {

        List<Node> specs = new ArrayList<>(2);
        asset.resource(estate).ifPresent(resource -> specs.add(resource.spec()));
        asset.annotations(estate).forEach(annotation -> specs.add(annotation.spec()));
        return specs;
    }

    /** Each spec that says something about exactly this asset. */
    public List<Node> owners(Asset asset) {
        Function<Node, Node> column = spec ->
                new TableSpec(spec).columns().namedInAnyCase(asset.column()).node();
        return asset.isWhole()
                ? specs(asset)
                : specs(asset).stream().map(column).filter(Node::isKnown).toList();
    }

    /** By attribute. A column has its table's values where it has none of its own, and a table its database's. There are two where the annotation disagrees. */
    public Map<String, Set<String>> of(Asset asset) {
        Map<String, Set<String>> values = new TreeMap<>();
        asset.database(estate).ifPresent(database -> values.putAll(own(Asset.whole(database.address()))));
        values.putAll(own(asset.whole()));
        declassified(asset).forEach(entry -> values.remove(entry.key()));
        values.putAll(own(asset));
        return values;
    }

    /** The attributes whose classification ends at a column, each with its reason. */
    public List<Mapping.Entry> declassified(Asset asset) {
        Items<ColumnSpec> columns = asset.columns(estate);
        return asset.isWhole() || !ColumnFact.DECLASSIFIED.holdsFor(columns)
                ? List.of()
                : columns.namedInAnyCase(asset.column()).declassify().entries();
    }

    /** Those of a table that declassify anything. */
    public List<Asset> declassifying(Resource table) {
        Items<ColumnSpec> columns = new TableSpec(table.spec()).columns();
        return !ColumnFact.DECLASSIFIED.holdsFor(columns)
                ? List.of()
                : columns.stream()
                        .filter(column -> !column.declassify().isEmpty())
                        .map(column -> new Asset(
                                table.address().toString(), column.name().text()))
                        .toList();
    }

    public Map<String, Set<String>> own(Asset asset) {
        Map<String, Set<String>> values = new TreeMap<>();
        for (Node owner : owners(asset)) {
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

    /** The first custom attribute whose name has "owner" in it, or else the owner in the source system. Empty if there is none. */
    public String owner(Asset table) {
        Stream<String> named = of(table).entrySet().stream()
                .filter(value -> value.getKey().toLowerCase(Locale.ROOT).contains("owner"))
                .flatMap(value -> value.getValue().stream());
        Stream<String> ofSource =
                specs(table).stream().map(spec -> spec.get(Keys.ATTRIBUTES).text(TableShape.TECHNICAL + JobSpec.OWNER));
        return Stream.concat(named, ofSource)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The columns that either spec of a table names. */
    public List<Asset> columns(Asset table) {
        return specs(table).stream()
                .flatMap(spec -> new TableSpec(spec).columns().names().stream())
                .map(name -> table.column(name, estate))
                .distinct()
                .toList();
    }

    /** A table stands for its columns, as far as they are known. */
    public Stream<Asset> byColumn(Asset asset) {
        return asset.isWhole() && !asset.columns(estate).isEmpty() ? columns(asset).stream() : Stream.of(asset);
    }

    /** Those of all the declared tables. */
    public Stream<Asset> allColumns() {
        return Kinds.all(estate, Capability.HOLDS_ROWS).stream()
                .flatMap(table -> columns(Asset.whole(table.address())).stream());
    }

    /** The table that a Table or a TableAnnotation is about. */
    public Asset tableOf(Address address) {
        return Kinds.has(address, Capability.OVERLAY) ? Asset.of(address.path(), estate) : Asset.whole(address);
    }

    /** The assets that a resource stands for. A database stands for its tables. */
    public List<Asset> assetsOf(Address address) {
        return Kinds.has(address, Capability.HOLDS_TABLES)
                ? Kinds.with(Capability.HOLDS_ROWS).stream()
                        .flatMap(kind -> estate.within(kind.prefix(), address.path()).stream())
                        .map(table -> Asset.whole(table.address()))
                        .toList()
                : estate.find(address).map(any -> tableOf(address)).stream().toList();
    }

    /** The names of the custom attributes. */
    public List<String> attributes() {
        return Kinds.all(estate, Capability.CLASSIFIES).stream()
                .map(attribute -> attribute.address().path())
                .toList();
    }

    /** Refuses a name in {@code dataworks.attributes} that is not declared. */
    public void requireAttributes(List<String> names) {
        List<String> declared = attributes();
        for (String name : names) {
            if (!declared.contains(name)) {
                throw new Failure("dataworks.attributes has " + quote(name)
                        + ", and no such custom attribute is declared. " + Wording.oneOf(name, declared));
            }
        }
    }

    /** The values that a custom attribute may have. Empty for free text, and absent if it is not declared. */
    public Optional<List<String>> levels(String attribute) {
        return Kinds.find(estate, Capability.CLASSIFIES, attribute)
                .map(definition ->
                        new CustomAttributeSpec(definition.spec()).valueEnums().texts());
    }

    /** The resources whose custom attributes can classify data. */
    public List<Resource> bearers() {
        return BEARERS.stream().flatMap(prefix -> estate.all(prefix).stream()).toList();
    }

    /** Every table, entity or column that is given a value for one of the attributes that count there. A database gives it to its tables. */
    public List<Asset> labelled(Predicate<String> onTables, Predicate<String> onColumns) {
        Set<Asset> assets = new LinkedHashSet<>();
        for (Resource resource : bearers()) {
            Address address = resource.address();
            if (hasValue(resource.spec(), onTables)) {
                assets.addAll(assetsOf(address));
            }
            for (Node column : resource.spec().get(Keys.COLUMNS).items()) {
                if (hasValue(column, onColumns)) {
                    assets.add(tableOf(address).column(column.text(Keys.NAME), estate));
                }
            }
        }
        return List.copyOf(assets);
    }

    private static boolean hasValue(Node owner, Predicate<String> attributes) {
        for (Mapping.Entry entry : owner.get(Keys.CUSTOM_ATTRIBUTES).entries()) {
            if (attributes.test(entry.key()) && !entry.value().text().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The columns that have a value of an attribute, by themselves or from above, and the tables with no known columns. */
    public Stream<Asset> having(String attribute) {
        return labelled(attribute::equals, attribute::equals).stream()
                .flatMap(this::byColumn)
                .distinct()
                .filter(asset -> of(asset).containsKey(attribute));
    }

    /** Such as {@code pii P3, tier gold}. */
    public static String describe(Map<String, Set<String>> values) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + " " + String.join(" and ", value.getValue()))
                .collect(joining(", "));
    }

    /** Tells an editor that a name is that of a custom attribute, and that these are values of it. */
    public void mention(Node name, Option.Sort sort, List<Node> values, Mentions mentions) {
        Kinds.find(estate, Capability.CLASSIFIES, name.text())
                .ifPresent(found -> mentions.use(name.at(), found.address().toString(), ""));
        mentions.offer(
                name.text(),
                () -> Kinds.all(estate, Capability.CLASSIFIES).stream()
                        .map(found -> new Option(
                                found.address().path(), sort, found.spec().text(Keys.COMMENT))));
        values.forEach(value -> mentions.offer(
                value.text(), () -> Option.values(levels(name.text()).orElse(List.of()))));
    }
}
