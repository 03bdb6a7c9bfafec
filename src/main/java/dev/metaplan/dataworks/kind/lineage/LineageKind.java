package dev.metaplan.dataworks.kind.lineage;

import static dev.metaplan.dataworks.finding.Wording.oneOf;
import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.kind.catalog.Ids;
import dev.metaplan.dataworks.kind.catalog.Relationships;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.remote.Remote;
import dev.metaplan.dataworks.remote.Session;
import dev.metaplan.dataworks.schema.Field;
import dev.metaplan.dataworks.schema.Field.Trait;
import dev.metaplan.dataworks.schema.MapOf;
import dev.metaplan.dataworks.schema.Struct;
import dev.metaplan.dataworks.schema.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** {@code kind: Lineage}. The API has no update, so any change is a replacement. */
public final class LineageKind implements Kind {
    static final List<String> ENDS = List.of("srcEntity", "dstEntity");
    static final String DEFAULT_TASK_TYPE = "custom-dataworks_maven_plugin";

    private static final int MOST_ATTRIBUTES = 20;
    private static final Text WORD =
            Text.matching("[A-Za-z0-9_]+", "letters, digits and _").limitedTo(64);
    private static final String END_ID = String.join(
            "|",
            Ids.TABLE_ID,
            Ids.TABLE_ID.replace("-table", "-column") + ":[^:]+",
            "custom_entity-\\w+:.+",
            "\\w+-(?!(table|column|database|project|schema):)\\w+:.+");
    private static final Text END = Text.matching(
            "entity/[^/]+/[^/]+|table(/[^/]+){4}|column(/[^/]+){5}|(?!custom-)(" + END_ID + ")",
            "an address such as entity/report/daily, table/lake/main/shop/orders or column/lake/main/shop/orders/id, or the id of a native table, column or dataset");

    private static final Struct TASK = Struct.of(
            Field.of("id", WORD, "Tells relationships between the same ends apart. By default, the name."),
            Field.of(
                    "type",
                    Text.matching("custom-[A-Za-z0-9_]{1,64}", "custom- and then up to 64 letters, digits and _"),
                    "What moves the data, such as custom-airflow."),
            Field.of("attributes", new MapOf(Text.upTo(128)), "Up to 20 notes on the task."));

    private static final Struct SHAPE = Kind.resource(
            Field.identity("name", WORD, "A name for the relationship."),
            Field.of(
                    "srcEntity",
                    END,
                    "Where the data comes from: an address, or a native id.",
                    Trait.REQUIRED,
                    Trait.REPLACES),
            Field.of(
                    "dstEntity",
                    END,
                    "Where the data goes: an address, or a native id.",
                    Trait.REQUIRED,
                    Trait.REPLACES),
            Field.of("task", TASK, "What moves the data.", Trait.REPLACES));

    @Override
    public String name() {
        return "Lineage";
    }

    @Override
    public String prefix() {
        return "lineage";
    }

    @Override
    public String description() {
        return "A lineage relationship between declared or native objects.";
    }

    @Override
    public Struct shape() {
        return SHAPE;
    }

    @Override
    public List<String> identity() {
        return List.of("name");
    }

    @Override
    public Remote remote(Session session) {
        return new LineageRemote(session.client());
    }

    @Override
    public Mapping prepare(Mapping spec, Findings findings) {
        Mapping task = spec.get("task").asMapping().withoutEmpty();
        List<Mapping.Entry> attributes = task.get("attributes").entries();
        attributes.forEach(
                entry -> WORD.read(new Scalar(entry.key(), Scalar.Type.TEXT, entry.at()), "attributes", findings));
        if (attributes.size() > MOST_ATTRIBUTES) {
            findings.add(
                    Rule.INVALID_VALUE,
                    attributes.get(MOST_ATTRIBUTES).at(),
                    "The task has " + attributes.size() + " attributes, and at most " + MOST_ATTRIBUTES
                            + " are allowed",
                    "Remove some.");
        }
        return spec.with(
                "task",
                task.with("id", task.get("id").or(spec.get("name")))
                        .with("type", task.get("type").or(Scalar.of(DEFAULT_TASK_TYPE))));
    }

    /** The address that an end names; empty for a native id. */
    static Optional<Address> declared(Node end) {
        Address address = Address.parse(end.text());
        int segments =
                Map.of(Catalog.ENTITY, 2, Catalog.TABLE, 4, Catalog.COLUMN, 5).getOrDefault(address.prefix(), 0);
        return address.segments().size() == segments ? Optional.of(address) : Optional.empty();
    }

    static String idOf(Node end) {
        return declared(end).map(Ids::of).orElse(end.text());
    }

    private static Address resourceOf(Address end) {
        return end.prefix().equals(Catalog.COLUMN) ? new Address(Catalog.TABLE, end.scope()) : end;
    }

    @Override
    public Resource link(Resource resource, Estate earlier, Findings findings) {
        for (String side : ENDS) {
            Node end = resource.spec().get(side);
            declared(end)
                    .ifPresentOrElse(
                            address -> earlier.resolve(resourceOf(address), end, findings)
                                    .ifPresent(found -> checkEnd(address, found, end, earlier, findings)),
                            () -> Catalog.checkNoPattern(end, findings));
        }
        return resource;
    }

    private static void checkEnd(Address address, Resource found, Node end, Estate earlier, Findings findings) {
        List<String> columns = found.spec().get("columns").items().stream()
                .map(column -> column.text("name"))
                .toList();
        if (address.prefix().equals(Catalog.COLUMN)
                && !columns.isEmpty()
                && !columns.contains(address.name())
                && !columns.contains("")) {
            findings.add(
                    Rule.UNKNOWN_REFERENCE,
                    end.at(),
                    found.address() + " has no column " + quote(address.name()),
                    oneOf(address.name(), columns));
        } else if (found.external()
                && !address.prefix().equals(Catalog.ENTITY)
                && earlier.find(new Address(Catalog.ENTITY_TYPE, address.segment(0) + Catalog.EXTENDED_SUFFIX))
                        .isEmpty()) {
            findings.add(
                    Rule.UNKNOWN_REFERENCE,
                    end.at(),
                    found.address() + " is not of a declared extended type, so its id is not known",
                    "Give its native id here, such as mysql-table:instance::database::orders.");
        }
    }

    @Override
    public void checkTogether(Estate estate, Function<Address, Findings> about) {
        Map<List<String>, Resource> seen = new HashMap<>();
        for (Resource lineage : estate.all(prefix())) {
            List<String> key = LineageRemote.key(lineage.spec());
            Resource first = key.contains("") ? null : seen.putIfAbsent(key, lineage);
            if (first != null) {
                about.apply(lineage.address())
                        .add(
                                Rule.DUPLICATE_ITEM,
                                lineage.spec().at(),
                                "It has the same ends and task as " + first.address(),
                                "Remove one, or give it another task id.");
            }
        }
    }

    @Override
    public Optional<String> carriedAs(Node spec) {
        List<String> key = LineageRemote.key(spec);
        return Optional.of(Relationships.key(key.get(0), key.get(1), key.get(2), key.get(3)));
    }

    @Override
    public List<Address> dependencies(Address address, Node spec) {
        return ENDS.stream()
                .flatMap(side -> declared(spec.get(side)).stream())
                .map(LineageKind::resourceOf)
                .distinct()
                .toList();
    }
}
