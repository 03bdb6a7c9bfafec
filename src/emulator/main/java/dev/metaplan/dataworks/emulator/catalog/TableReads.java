package dev.metaplan.dataworks.emulator.catalog;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Listing;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The actions that read tables and columns, native and extended alike.
 *
 * <p>Assumed: GetColumn succeeds without an absent column, and the lists show no business metadata.
 */
record TableReads(Entities entities, CustomAttributes customAttributes) {
    /** Kept among a table's attributes, where no action can write them. */
    static final List<String> STATISTICS =
            List.of("prodRunCount30d", "adhocQueryCount30d", "downstreamTaskCount30d", "downstreamTableCount30d");

    /** The attribute of a crawled table that ListTables has not caught up with. */
    static final String UNLISTED = "unlisted";

    private static final Map<String, Comparator<Entity>> TABLE_ORDERS =
            Entities.orders("TableType", TableReads::tableType);
    private static final Comparator<Entity> BY_POSITION =
            Comparator.comparingInt(column -> position(column).orElse(0));
    private static final Map<String, Comparator<Entity>> COLUMN_ORDERS =
            Map.of("Name", Entity.BY_NAME, "Position", BY_POSITION);

    ObjectNode getTable(Parameters parameters) {
        Entity table = entities.require(Kind.TABLE.required(parameters, "Id"));
        ObjectNode json = table(table);
        json.set("TechnicalMetadata", technicalMetadata(table));
        if (parameters.flag("IncludeBusinessMetadata").orElse(false)) {
            ObjectNode business = businessMetadata(table, "Readme");
            new TreeMap<>(table.tags())
                    .forEach((key, value) -> business.withArrayProperty("Tags")
                            .add(Json.object().put("Key", key).put("Value", value)));
            json.set("BusinessMetadata", business);
        }
        return Json.success().set("Table", json);
    }

    ObjectNode listTables(Parameters parameters) {
        String parentId = parameters.required("ParentMetaEntityId");
        Kind kind = Kind.of(parentId);
        invalidUnless(
                kind == Kind.DATABASE || kind == Kind.SCHEMA, "ParentMetaEntityId must be a database or a schema.");
        entities.require(parentId);
        Listing<Entity> tables = Entities.filtered(
                parameters, kind == Kind.SCHEMA ? entities.children(parentId) : entities.tables(parentId));
        if (Ids.isCrawledOutsideMaxCompute(parentId)) {
            tables = tables.where(table -> !Boolean.TRUE.equals(flag(table, UNLISTED)));
        }
        return tables.among("TableTypes", table -> List.of(tableType(table)))
                .catalogPage(TABLE_ORDERS, "Tables", TableReads::table);
    }

    ObjectNode getColumn(Parameters parameters) {
        ObjectNode reply = Json.success();
        entities.find(Kind.COLUMN.required(parameters, "Id"))
                .ifPresent(column -> reply.set(
                        "Column", column(column).set("BusinessMetadata", businessMetadata(column, "Description"))));
        return reply;
    }

    ObjectNode listColumns(Parameters parameters) {
        Entity table = entities.require(Kind.TABLE.required(parameters, "TableId"));
        List<Entity> columns = new ArrayList<>(entities.children(table.id()));
        columns.sort(BY_POSITION);
        return Entities.filtered(parameters, columns).catalogPage(COLUMN_ORDERS, "Columns", TableReads::column);
    }

    private static ObjectNode table(Entity table) {
        ObjectNode json = table.summaryWithTimes();
        for (String key : STATISTICS) {
            table.attribute(key)
                    .ifPresent(n -> json.withObjectProperty("StatisticsInfos").put(key, n));
        }
        String keys = table.attributes().get("partitionKeys");
        return json.put("ParentMetaEntityId", table.parentId())
                .put("TableType", tableType(table))
                .set("PartitionKeys", keys == null ? null : Json.tree(keys.split(",", -1)));
    }

    private static ObjectNode technicalMetadata(Entity table) {
        Map<String, String> attributes = table.attributes();
        ObjectNode json = Json.object()
                .put("Owner", attributes.get("technicalMetadata.owner"))
                .put("Location", attributes.get("technicalMetadata.location"))
                .put("Compressed", flag(table, "technicalMetadata.compressed"))
                .put("InputFormat", attributes.get("technicalMetadata.inputFormat"))
                .put("OutputFormat", attributes.get("technicalMetadata.outputFormat"))
                .put("SerializationLibrary", attributes.get("technicalMetadata.serializationLibrary"));
        Json.parse(attributes.getOrDefault("technicalMetadata.parameters", "{}"))
                .forEachEntry(
                        (key, value) -> json.withObjectProperty("Parameters").put(key, Json.text(value)));
        return json;
    }

    private static ObjectNode column(Entity column) {
        boolean showsKeys = !Ids.isCrawledOutsideMaxCompute(column.id());
        return column.summary()
                .put("TableId", column.parentId())
                .put("Type", column.attributes().get("type"))
                .put("Position", position(column).orElse(null))
                .put("PartitionKey", flag(column, "partitionKey"))
                .put("PrimaryKey", showsKeys ? flag(column, "primaryKey") : null)
                .put("ForeignKey", showsKeys ? flag(column, "foreignKey") : null);
    }

    private ObjectNode businessMetadata(Entity entity, String noteField) {
        return Json.object()
                .put(noteField, Json.emptyToNull(entity.note()))
                .set("CustomAttributes", customAttributes.valuesOf(entity));
    }

    private static String tableType(Entity table) {
        return table.attribute("tableType").orElse("TABLE");
    }

    private static Optional<Integer> position(Entity column) {
        return column.attribute("position").map(Integer::valueOf);
    }

    private static @Nullable Boolean flag(Entity entity, String key) {
        return entity.attribute(key).map(Boolean::valueOf).orElse(null);
    }
}
