package dev.metaplan.dataworks.emulator.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.store.Row;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A plain entity, catalog, database, schema, table or column.
 *
 * @param parentId for a plain entity, its type
 * @param attributes under the keys that write them, such as {@code technicalMetadata.owner}
 * @param note a table's Readme or a column's Description
 */
record Entity(
        String id,
        String parentId,
        String comment,
        Map<String, String> attributes,
        String note,
        Map<String, String> tags,
        long createTime,
        long modifyTime)
        implements Row {
    /** The ids of siblings differ only in the name, and comparing them allocates nothing. */
    static final Comparator<Entity> BY_NAME = (a, b) ->
            a.parentId.equals(b.parentId) ? a.id.compareTo(b.id) : a.name().compareTo(b.name());

    Entity {
        attributes = Map.copyOf(attributes);
        tags = Map.copyOf(tags);
    }

    static Entity created(String id, String parentId, String comment, Map<String, String> attributes, long time) {
        return new Entity(id, parentId, comment, attributes, "", Map.of(), time, time);
    }

    String name() {
        return Ids.name(id);
    }

    Optional<String> attribute(String key) {
        return Optional.ofNullable(attributes.get(key));
    }

    Entity updated(String newComment, Map<String, String> newAttributes, long time) {
        return new Entity(id, parentId, newComment, newAttributes, note, tags, createTime, time);
    }

    Entity withAttribute(String key, String value) {
        Map<String, String> newAttributes = new HashMap<>(attributes);
        newAttributes.put(key, value);
        return updated(comment, newAttributes, modifyTime);
    }

    Entity withNote(String newNote) {
        return new Entity(id, parentId, comment, attributes, newNote, tags, createTime, modifyTime);
    }

    Entity withTag(String key, String value) {
        Map<String, String> newTags = new HashMap<>(tags);
        newTags.put(key, value);
        return new Entity(id, parentId, comment, attributes, note, newTags, createTime, modifyTime);
    }

    /** The fields that every kind of entity shows. */
    ObjectNode summary() {
        return Json.object().put("Id", id).put("Name", name()).put("Comment", Json.emptyToNull(comment));
    }

    ObjectNode summaryWithTimes() {
        return summary().put("CreateTime", createTime).put("ModifyTime", modifyTime);
    }
}
