package dev.metaplan.dataworks.emulator.catalog;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Action;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The three actions that write plain and extended entities. */
final class EntityWrites {
    private static final int MAX_CREATES = 5;
    private static final int MAX_DELETES = 10;

    private final Store store;
    private final Entities entities;
    private final Definitions definitions;
    private final CustomAttributes customAttributes;
    private final Function<Refusal, String> itemError;

    EntityWrites(
            Store store,
            Entities entities,
            Definitions definitions,
            CustomAttributes customAttributes,
            Function<Refusal, String> itemError) {
        this.store = store;
        this.entities = entities;
        this.definitions = definitions;
        this.customAttributes = customAttributes;
        this.itemError = itemError;
    }

    List<Action> actions() {
        return List.of(
                Action.post("BatchCreateMetaEntities", this::createBatch),
                Action.post("UpdateMetaEntity", this::update),
                Action.post("BatchDeleteMetaEntities", this::deleteBatch));
    }

    private ObjectNode createBatch(Parameters parameters) {
        List<Parameters> items = parameters.structs("Entities");
        checkBatch(
                "Entities",
                items.stream().map(item -> item.required("EntityType")).toList(),
                MAX_CREATES);
        return runBatch(
                parameters,
                items,
                item -> Json.object().put("Name", item.required("Name")).put("EntityType", item.required("EntityType")),
                this::create);
    }

    private ObjectNode deleteBatch(Parameters parameters) {
        List<String> ids = parameters.commaList("Ids");
        checkBatch("Ids", ids.stream().map(Ids::type).toList(), MAX_DELETES);
        return runBatch(
                parameters,
                ids,
                id -> Json.object()
                        .put("Name", Ids.name(id))
                        .put("EntityType", Ids.type(id))
                        .put("Id", id),
                this::delete);
    }

    private static void checkBatch(String parameter, List<String> types, int maxItems) {
        if (types.isEmpty()) {
            throw Refusal.missing(parameter);
        }
        Refusal.invalidUnless(types.size() <= maxItems, parameter + " takes at most " + maxItems + " items.");
        Refusal.invalidUnless(Set.copyOf(types).size() == 1, parameter + " must all be of one entity type.");
    }

    /** Each item applies or fails by itself. Results come last first, since no order is promised. */
    private <T> ObjectNode runBatch(
            Parameters parameters, List<T> items, Function<T, ObjectNode> describe, Function<T, Entity> write) {
        ArrayNode results = Json.array();
        for (T item : items) {
            ObjectNode result = describe.apply(item);
            try {
                Entity written = store.attempt(() -> {
                    Entity entity = write.apply(item);
                    if (parameters.failsItem(entity.name(), entity.id())) {
                        throw Refusal.denied("The item could not be written.");
                    }
                    return entity;
                });
                result.put("Id", written.id()).put("Success", true);
            } catch (Refusal refusal) {
                result.put("Success", false).put("ErrorMessage", itemError.apply(refusal));
            }
            results.insert(0, result);
        }
        return Json.success().set("Results", results);
    }

    private Entity create(Parameters item) {
        String type = item.required("EntityType");
        Kind kind = Kind.of(type);
        Refusal.invalidUnless(kind != Kind.COLUMN, "Columns can only be created with their table.");
        Definition definition = definitions.require(type);
        Map<String, String> sent = item.textMap("Attributes");
        Parameters fields = new Parameters(sent);
        String parentId = type;
        if (kind != Kind.PLAIN) {
            parentId = checkedParent(type, fields.required(ExtendedAttributes.PARENT));
            sent.remove(ExtendedAttributes.PARENT);
        }
        if (kind == Kind.TABLE) {
            // Only an update takes the keys as plain text.
            Refusal.invalidUnless(
                    fields.text("partitionKeys")
                            .map(keys -> Json.parse(keys).isArray())
                            .orElse(true),
                    "partitionKeys must be a JSON array.");
            sent.remove(ExtendedAttributes.COLUMNS);
        }
        String id = Ids.child(type, parentId, item.required("Name", Ids.NAME));
        if (entities.find(id).isPresent()) {
            throw Refusal.exists("Entity " + id);
        }
        Entity entity = Entity.created(
                id, parentId, item.sent("Comment").orElse(""), patch(definition, Map.of(), sent), store.nextTime());
        entities.put(entity);
        if (kind == Kind.TABLE) {
            ExtendedAttributes.columns(entity, fields).forEach(entities::put);
        }
        customAttributes.patchValues(entity, item);
        return entity;
    }

    private String checkedParent(String type, String parentId) {
        String crawler = Ids.crawler(type);
        if (Kind.of(type) == Kind.DATABASE) {
            Refusal.invalidUnless(
                    parentId.matches(crawler + ":\\w+"), "The parent must be an instance, " + crawler + ":<name>.");
            return parentId;
        }
        Refusal.invalidUnless(
                Ids.type(parentId).equals(crawler + "-database"), "The parent must be a " + crawler + "-database.");
        return entities.require(parentId).id();
    }

    private ObjectNode update(Parameters parameters) {
        Entity stored = custom(parameters.required("Id"));
        boolean applies = !parameters.failsItem(stored.name(), stored.id());
        if (applies) {
            Definition definition = definitions.require(Ids.type(stored.id()));
            entities.put(stored.updated(
                    parameters.sent("Comment").orElse(stored.comment()),
                    patch(definition, stored.attributes(), parameters.textMap("Attributes")),
                    store.nextTime()));
            customAttributes.patchValues(stored, parameters);
        }
        return Json.success().set("Result", Json.object().put("Id", stored.id()).put("Success", applies));
    }

    private Entity delete(String id) {
        Refusal.invalidUnless(Kind.of(id) != Kind.COLUMN, "Columns can only be deleted with their table.");
        Entity stored = custom(id);
        if (Kind.of(id) == Kind.DATABASE && !entities.children(id).isEmpty()) {
            throw Refusal.denied("Database " + id + " still has tables.");
        }
        entities.delete(stored);
        return stored;
    }

    private Entity custom(String id) {
        Refusal.invalidUnless(Ids.isCustom(id), id + " is not of a custom type.");
        return entities.require(id);
    }

    private static Map<String, String> patch(
            Definition definition, Map<String, String> stored, Map<String, String> sent) {
        Kind kind = Kind.of(definition.id());
        return kind == Kind.PLAIN ? definition.patch(stored, sent) : ExtendedAttributes.patch(kind, stored, sent);
    }
}
