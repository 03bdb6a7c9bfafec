package dev.metaplan.dataworks.emulator.catalog;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Listing;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.store.Index;
import dev.metaplan.dataworks.emulator.store.Row;
import dev.metaplan.dataworks.emulator.store.Shelf;
import dev.metaplan.dataworks.emulator.store.Store;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The actions on custom attribute definitions, and the values that entities hold.
 *
 * <p>Assumed: wildcards cover extended types, a custom type must be defined first, and an update replaces the list of
 * types. A value is lost when its attribute is deleted or no longer covers the type. Sorting by name uses the id.
 */
final class CustomAttributes {
    private static final Pattern ID = Pattern.compile(CustomAttribute.PREFIX + "[A-Za-z][A-Za-z0-9_]{0,98}");
    private static final Pattern ENTITY_TYPE = Pattern.compile("\\*-(table|column)|\\w+(-\\w+)+");
    private static final int MAX_DISPLAY_NAME = 127;
    private static final int MAX_COMMENT = 255;
    private static final List<String> TYPES = List.of("ENUM", "TEXT", "HYPERLINK");
    private static final Map<String, Comparator<CustomAttribute>> ORDERS = Map.of(
            "Name", Comparator.comparing(CustomAttribute::key),
            "Type", Comparator.comparing(CustomAttribute::type),
            "CreateTime", Comparator.comparingLong(CustomAttribute::createTime),
            "ModifyTime", Comparator.comparingLong(CustomAttribute::modifyTime));

    record Value(String entityId, String key, String text, long createTime) implements Row {
        @Override
        public String id() {
            return key + "@" + entityId;
        }
    }

    private final Store store;
    private final Definitions definitions;
    private final Shelf<CustomAttribute> attributes;
    private final Shelf<Value> values;
    private final Index<Value> valuesByEntity;
    private final Index<Value> valuesByKey;

    CustomAttributes(Store store, Definitions definitions, Entities entities) {
        this.store = store;
        this.definitions = definitions;
        attributes = store.shelf("customAttributes", CustomAttribute.class);
        values = store.shelf("customValues", Value.class);
        valuesByEntity = values.index(Value::entityId);
        valuesByKey = values.index(Value::key);
        entities.onDelete(id -> values.removeAll(valuesByEntity.get(id)));
    }

    /** Applies the {@code CustomAttributes} parameter to the entity. */
    void patchValues(Entity entity, Parameters parameters) {
        Parameters patch = parameters.struct("CustomAttributes").orElse(new Parameters(Map.of()));
        patch.values().keySet().stream().sorted().forEach(key -> setValue(entity, key, patch.textList(key)));
    }

    ObjectNode valuesOf(Entity entity) {
        ObjectNode json = Json.object();
        valuesByEntity.get(entity.id()).forEach(held -> json.putArray(held.key).add(held.text));
        return json;
    }

    Predicate<Entity> filter(String key, List<String> wanted) {
        invalidUnless(byKey(key).type().equals("ENUM"), "Only ENUM custom attributes can be filtered on.");
        return entity ->
                valueOf(entity, key).map(Value::text).filter(wanted::contains).isPresent();
    }

    private Optional<Value> valueOf(Entity entity, String key) {
        return values.find(key + "@" + entity.id());
    }

    private void setValue(Entity entity, String key, List<String> sent) {
        CustomAttribute attribute = byKey(key);
        invalidUnless(
                attribute.appliesTo(entity.id()),
                "Custom attribute " + key + " does not apply to " + Ids.type(entity.id()) + ".");
        invalidUnless(sent.size() <= 1, "Custom attribute " + key + " takes at most one value.");
        invalidUnless(
                !attribute.type().equals("ENUM") || attribute.valueEnums().containsAll(sent),
                "Custom attribute " + key + " must be one of " + attribute.valueEnums() + ".");
        valueOf(entity, key).ifPresent(values::remove);
        sent.forEach(text -> values.put(new Value(entity.id(), key, text, entity.createTime())));
    }

    private CustomAttribute byKey(String key) {
        String id = CustomAttribute.PREFIX + key;
        return attributes.find(id).orElseThrow(() -> Refusal.invalid("Custom attribute " + key + " is not defined."));
    }

    ObjectNode create(Parameters parameters) {
        long now = store.nextTime();
        CustomAttribute attribute = new CustomAttribute(
                parameters.required("Id", ID),
                parameters.required("DisplayName", MAX_DISPLAY_NAME),
                parameters.sent("Comment", MAX_COMMENT).orElse(""),
                parameters.oneOf("Type", TYPES).orElseThrow(() -> Refusal.missing("Type")),
                entityTypes(parameters, List.of()),
                parameters.commaList("ValueEnums"),
                parameters.flag("DisplayEnabled").orElse(true),
                parameters.flag("SearchFilterEnabled").orElse(false),
                now,
                now);
        if (attribute.entityTypes().isEmpty()) {
            throw Refusal.missing("EntityTypes");
        }
        if (attributes.find(attribute.id()).isPresent()) {
            throw Refusal.exists(attribute.id());
        }
        attributes.put(attribute);
        return Json.success().put("Result", true);
    }

    ObjectNode update(Parameters parameters) {
        CustomAttribute stored = require(parameters);
        CustomAttribute updated = new CustomAttribute(
                stored.id(),
                parameters.text("DisplayName", MAX_DISPLAY_NAME).orElse(stored.displayName()),
                parameters.sent("Comment", MAX_COMMENT).orElse(stored.comment()),
                stored.type(),
                entityTypes(parameters, stored.entityTypes()),
                AttributeDef.appended(stored.valueEnums(), parameters.commaList("ValueEnums")),
                parameters.flag("DisplayEnabled").orElse(stored.displayed()),
                parameters.flag("SearchFilterEnabled").orElse(stored.searchable()),
                stored.createTime(),
                store.nextTime());
        attributes.put(updated);
        values.removeAll(valuesByKey.get(stored.key()).stream()
                .filter(value -> !updated.appliesTo(value.entityId()))
                .toList());
        return Json.success().put("Result", true);
    }

    ObjectNode delete(Parameters parameters) {
        CustomAttribute stored = require(parameters);
        attributes.remove(stored);
        values.removeAll(valuesByKey.get(stored.key()));
        return Json.success().put("Result", true);
    }

    ObjectNode get(Parameters parameters) {
        Optional<CustomAttribute> found = attributes.find(parameters.required("Id", ID));
        return Json.success()
                .set("CustomAttribute", found.map(CustomAttribute::toJson).orElse(null));
    }

    ObjectNode list(Parameters parameters) {
        return new Listing<>(parameters, attributes.all())
                .containing("DisplayName", CustomAttribute::displayName)
                .containing("Comment", CustomAttribute::comment)
                .among("EntityTypes", CustomAttribute::entityTypes)
                .catalogPage(ORDERS, "CustomAttributes", CustomAttribute::toJson);
    }

    private CustomAttribute require(Parameters parameters) {
        String id = parameters.required("Id", ID);
        return attributes.find(id).orElseThrow(() -> Refusal.notFound(id));
    }

    private List<String> entityTypes(Parameters parameters, List<String> stored) {
        List<String> sent = parameters.commaList("EntityTypes");
        for (String type : sent) {
            invalidUnless(ENTITY_TYPE.matcher(type).matches(), "'" + type + "' is not an entity type.");
            boolean known = !Ids.isCustom(type) || stored.contains(type);
            invalidUnless(known || definitions.find(type).isPresent(), "Entity type " + type + " is not defined.");
        }
        return sent.isEmpty() ? stored : sent;
    }
}
