package dev.metaplan.dataworks.emulator.catalog;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Listing;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.store.Shelf;
import dev.metaplan.dataworks.emulator.store.Store;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The actions on entity definitions.
 *
 * <p>Assumed: an update may repeat fields that cannot change, the list includes the derived types, and Force deletes
 * all entities of the type.
 */
final class Definitions {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9][a-z0-9_]*");
    private static final Pattern EXTENDED_NAME = Pattern.compile("[a-z0-9][a-z0-9_]*-table");
    private static final Pattern TYPE = Pattern.compile("custom_(entity-\\w+|\\w+-(database|table|column))");
    private static final List<String> EXTENDS = List.of("NONE", "TABLE");
    private static final int MAX_DISPLAY_NAME = 32;
    private static final Map<String, Comparator<Definition>> ORDERS = Map.of(
            "Name", Comparator.comparing(Definition::name),
            "CreateTime", Comparator.comparingLong(Definition::createTime),
            "ModifyTime", Comparator.comparingLong(Definition::modifyTime));

    private final Store store;
    private final Entities entities;
    private final Shelf<Definition> shelf;

    Definitions(Store store, Entities entities) {
        this.store = store;
        this.entities = entities;
        shelf = store.shelf("definitions", Definition.class);
    }

    /** The definition of a custom type, derived types included. */
    Optional<Definition> find(String type) {
        return shelf.find(Kind.of(type) == Kind.PLAIN ? type : Ids.crawler(type) + "-table").stream()
                .flatMap(Definition::withDerivedTypes)
                .filter(definition -> definition.id().equals(type))
                .findFirst();
    }

    Definition require(String type) {
        return find(type).orElseThrow(() -> Refusal.notFound("Entity type " + type));
    }

    ObjectNode create(Parameters parameters) {
        boolean extended = parameters.oneOf("Extend", EXTENDS).orElse("NONE").equals("TABLE");
        String name = parameters.required("Name", extended ? EXTENDED_NAME : PLAIN_NAME);
        String displayName = parameters.required("DisplayName", MAX_DISPLAY_NAME);
        invalidUnless(!name.equals("entity-table"), "The name entity-table collides with the plain types.");
        invalidUnless(
                !extended || parameters.text("AttributeDefs").isEmpty(),
                "AttributeDefs must not be sent with Extend=TABLE.");
        String type = (extended ? "custom_" : Ids.PLAIN_PREFIX) + name;
        Map<String, AttributeDef> attributes = new LinkedHashMap<>();
        parameters.structs("AttributeDefs").forEach(fields -> add(attributes, AttributeDef.from(fields)));
        if (shelf.find(type).isPresent()) {
            throw Refusal.exists("Entity type " + type);
        }
        long now = store.nextTime();
        String description = parameters.sent("Description").orElse("");
        shelf.put(new Definition(type, displayName, description, List.copyOf(attributes.values()), now, now));
        return Json.success().put("EntityType", type);
    }

    ObjectNode update(Parameters parameters) {
        Definition stored = writable(parameters);
        Map<String, AttributeDef> attributes = new LinkedHashMap<>();
        stored.attributes().forEach(attribute -> add(attributes, attribute));
        for (Parameters fields : parameters.structs("UpdateAttributeDefs")) {
            String name = fields.required("Name");
            attributes.put(name, stored.attribute(name).updatedBy(fields));
        }
        for (Parameters fields : parameters.structs("NewAttributeDefs")) {
            AttributeDef attribute = AttributeDef.from(fields);
            invalidUnless(Kind.of(stored.id()) == Kind.PLAIN, "An extended type takes no attribute definitions.");
            invalidUnless(attribute.optional(), "New attribute " + attribute.name() + " must be optional.");
            add(attributes, attribute);
        }
        shelf.put(new Definition(
                stored.id(),
                parameters.text("DisplayName", MAX_DISPLAY_NAME).orElse(stored.displayName()),
                parameters.sent("Description").orElse(stored.description()),
                List.copyOf(attributes.values()),
                stored.createTime(),
                store.nextTime()));
        return Json.success();
    }

    ObjectNode delete(Parameters parameters) {
        Definition stored = writable(parameters);
        List<Entity> members = List.copyOf(entities.topLevel(stored.id()));
        if (!parameters.flag("Force").orElse(false) && !members.isEmpty()) {
            throw Refusal.denied("Entity type " + stored.id() + " still has entities.");
        }
        members.forEach(entities::delete);
        shelf.remove(stored);
        return Json.success();
    }

    ObjectNode get(Parameters parameters) {
        Definition definition = require(parameters.required("EntityType", TYPE));
        return Json.success().set("MetaEntityDef", definition.toJson());
    }

    ObjectNode list(Parameters parameters) {
        List<Definition> types =
                shelf.all().stream().flatMap(Definition::withDerivedTypes).toList();
        return new Listing<>(parameters, types)
                .matching(parameters.oneOf("Extend", EXTENDS), Definition::extend)
                .containing("DisplayName", Definition::displayName)
                .containing("Description", Definition::description)
                .catalogPage(ORDERS, "MetaEntityDefs", Definition::toJson);
    }

    private Definition writable(Parameters parameters) {
        String type = require(parameters.required("EntityType", TYPE)).id();
        return shelf.find(type).orElseThrow(() -> Refusal.invalid(type + " is derived; address its -table type."));
    }

    private static void add(Map<String, AttributeDef> attributes, AttributeDef attribute) {
        String name = attribute.name();
        invalidUnless(attributes.putIfAbsent(name, attribute) == null, "Attribute " + name + " is defined twice.");
    }
}
