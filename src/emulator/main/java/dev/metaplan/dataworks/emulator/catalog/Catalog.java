package dev.metaplan.dataworks.emulator.catalog;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import dev.metaplan.dataworks.emulator.rpc.Action;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.store.Store;
import java.util.List;
import java.util.function.Function;

/** Data Map: its actions, and the changes that only a crawler or the web console can make. */
public final class Catalog {
    private final Entities entities;
    private final Lineage lineage;
    private final NativeWrites nativeWrites;
    private final List<Action> actions;

    /** {@code itemError} words the failure of an item in a batch. */
    public Catalog(Store store, Function<Refusal, String> itemError) {
        entities = new Entities(store);
        lineage = new Lineage(store, entities);
        nativeWrites = new NativeWrites(store, entities);
        Definitions definitions = new Definitions(store, entities);
        CustomAttributes customAttributes = new CustomAttributes(store, definitions, entities);
        var writes = new EntityWrites(store, entities, definitions, customAttributes, itemError);
        var plain = new PlainReads(entities, definitions, customAttributes);
        var containers = new ContainerReads(entities);
        var tables = new TableReads(entities, customAttributes);
        var business = new BusinessMetadata(entities, customAttributes);
        actions = List.of(
                Action.post("CreateMetaEntityDef", definitions::create),
                Action.post("UpdateMetaEntityDef", definitions::update),
                Action.post("DeleteMetaEntityDef", definitions::delete),
                Action.post("GetMetaEntityDef", definitions::get),
                Action.post("ListMetaEntityDefs", definitions::list),
                Action.post("CreateCustomAttribute", customAttributes::create),
                Action.post("UpdateCustomAttribute", customAttributes::update),
                Action.post("DeleteCustomAttribute", customAttributes::delete),
                Action.post("GetCustomAttribute", customAttributes::get),
                Action.getOrPost("ListCustomAttributes", customAttributes::list),
                Action.post("BatchCreateMetaEntities", writes::createBatch),
                Action.post("UpdateMetaEntity", writes::update),
                Action.post("BatchDeleteMetaEntities", writes::deleteBatch),
                Action.post("GetMetaEntity", plain::get),
                Action.post("ListMetaEntities", plain::list),
                Action.get("ListCatalogs", containers::listCatalogs),
                Action.get("GetDatabase", containers::getDatabase),
                Action.get("ListDatabases", containers::listDatabases),
                Action.get("ListSchemas", containers::listSchemas),
                Action.get("GetTable", tables::getTable),
                Action.get("ListTables", tables::listTables),
                Action.get("GetColumn", tables::getColumn),
                Action.get("ListColumns", tables::listColumns),
                Action.post("UpdateTableBusinessMetadata", business::updateTable),
                Action.post("UpdateColumnBusinessMetadata", business::updateColumn),
                Action.post("CreateLineageRelationship", lineage::create),
                Action.post("DeleteLineageRelationship", lineage::delete),
                Action.get("GetLineageRelationship", lineage::get),
                Action.get("ListLineageRelationships", lineage::listRelationships),
                Action.get("ListLineages", lineage::listLineages));
    }

    public List<Action> actions() {
        return actions;
    }

    public Lineage lineage() {
        return lineage;
    }

    public NativeWrites nativeWrites() {
        return nativeWrites;
    }

    public void setColumnDescription(String columnId, String description) {
        invalidUnless(Kind.of(columnId) == Kind.COLUMN, columnId + " is not the id of a column.");
        entities.put(entities.require(columnId).withNote(description));
    }

    public void addTableTag(String tableId, String key, String value) {
        invalidUnless(Ids.isTable(tableId), tableId + " is not the id of a table.");
        entities.put(entities.require(tableId).withTag(key, value));
    }

    public void setTableStatistic(String tableId, String key, long count) {
        invalidUnless(Ids.isTable(tableId), tableId + " is not the id of a table.");
        invalidUnless(TableReads.STATISTICS.contains(key), "The key must be one of " + TableReads.STATISTICS + ".");
        entities.put(entities.require(tableId).withAttribute(key, String.valueOf(count)));
    }
}
