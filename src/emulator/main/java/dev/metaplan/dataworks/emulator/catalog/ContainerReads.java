package dev.metaplan.dataworks.emulator.catalog;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Listing;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The actions that read the levels above a table: catalogs, databases and schemas.
 *
 * <p>Assumed: GetDatabase succeeds without an absent database. An unknown instance lists nothing, and a parent that a
 * list does not serve is an invalid parameter. A MaxCompute project has schemas enabled if it holds one.
 */
record ContainerReads(Entities entities) {
    private static final String PARENT = "ParentMetaEntityId";
    private static final Map<String, Comparator<Entity>> TYPED_ORDERS = Entities.orders("Type", ContainerReads::type);

    ObjectNode listCatalogs(Parameters parameters) {
        String parentId = parameters.required(PARENT);
        invalidUnless(NativeLevels.holdsCatalogs(parentId), PARENT + " must be dlf or starrocks:<instance>.");
        return typedPage("Catalogs", children(parameters, parentId, Kind.CATALOG));
    }

    ObjectNode getDatabase(Parameters parameters) {
        Optional<Entity> database = entities.find(Kind.DATABASE.required(parameters, "Id"));
        return Json.success()
                .set("Database", database.map(ContainerReads::database).orElse(null));
    }

    ObjectNode listDatabases(Parameters parameters) {
        String parentId = parameters.required(PARENT);
        Kind kind = Kind.of(parentId);
        invalidUnless(kind == Kind.OTHER || kind == Kind.CATALOG, PARENT + " must be an instance or a catalog.");
        invalidUnless(!NativeLevels.holdsCatalogs(parentId), PARENT + " must be a catalog for DLF and StarRocks.");
        if (kind == Kind.CATALOG) {
            invalidUnless(
                    !NativeLevels.isExternalCatalog(parentId), "Only the internal catalog of StarRocks is supported.");
            entities.require(parentId);
        }
        return children(parameters, parentId, Kind.DATABASE)
                .catalogPage(Entities.ORDERS, "Databases", ContainerReads::database);
    }

    ObjectNode listSchemas(Parameters parameters) {
        String parentId = Kind.DATABASE.required(parameters, PARENT);
        boolean maxCompute = Ids.type(parentId).equals(Ids.MAXCOMPUTE_PROJECT);
        // PostgreSQL, Oracle and SQL Server have schemas too, but this action does not serve them.
        invalidUnless(
                maxCompute || Ids.crawler(parentId).equals("holo"), "Only MaxCompute and Hologres are supported.");
        entities.require(parentId);
        invalidUnless(
                !maxCompute || entities.holds(parentId, Kind.SCHEMA), parentId + " does not have schemas enabled.");
        return typedPage("Schemas", children(parameters, parentId, Kind.SCHEMA));
    }

    /** Where a level is optional, a parent's children may be of the level below it. */
    private Listing<Entity> children(Parameters parameters, String parentId, Kind kind) {
        return Entities.filtered(parameters, entities.children(parentId)).where(child -> Kind.of(child.id()) == kind);
    }

    private static ObjectNode typedPage(String key, Listing<Entity> listing) {
        return listing.among("Types", entity -> List.of(type(entity)))
                .catalogPage(TYPED_ORDERS, key, ContainerReads::typed);
    }

    private static ObjectNode typed(Entity entity) {
        boolean showsTimes = Kind.of(entity.id()) == Kind.CATALOG || !Ids.isCrawledOutsideMaxCompute(entity.id());
        return (showsTimes ? entity.summaryWithTimes() : entity.summary())
                .put(PARENT, entity.parentId())
                .put("Type", Json.emptyToNull(type(entity)));
    }

    private static ObjectNode database(Entity database) {
        return database.summaryWithTimes()
                .put(PARENT, database.parentId())
                .put("LocationUri", database.attributes().get("technicalMetadata.location"));
    }

    private static String type(Entity entity) {
        return entity.attribute("type").orElse("");
    }
}
