package dev.metaplan.dataworks.emulator.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.store.Row;
import java.time.Duration;
import java.util.Map;

/** One lineage edge, made by one task. */
record Relationship(String id, End source, End destination, Task task, long createTime) implements Row {

    record End(String id, String name, Map<String, String> attributes) {
        static End registered(String id) {
            return new End(id, Ids.name(id), Map.of());
        }

        ObjectNode toJson() {
            return Json.object().put("Id", id).put("Name", name).set("Attributes", Json.tree(attributes));
        }
    }

    record Task(String id, String type, Map<String, String> attributes) {
        ObjectNode toJson() {
            return Json.object().put("Id", id).put("Type", type).set("Attributes", Json.tree(attributes));
        }
    }

    Relationship olderBy(Duration age) {
        return new Relationship(id, source, destination, task, createTime - age.toMillis());
    }

    ObjectNode endsToJson() {
        ObjectNode json = Json.object();
        json.set("SrcEntity", source.toJson());
        return json.set("DstEntity", destination.toJson());
    }

    ObjectNode toJson() {
        return endsToJson().put("Id", id).put("CreateTime", createTime).set("Task", task.toJson());
    }
}
