package dev.metaplan.dataworks.emulator.rpc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The declared form of a JSON parameter. Reading refuses another form and drops undeclared keys, as a gateway does. */
@FunctionalInterface
public interface Shape {
    Shape TEXT = (path, value) -> {
        Refusal.invalidUnless(value.isValueNode() && !value.isNull(), path + " must be a string.");
        return TextNode.valueOf(value.asText());
    };

    Shape INTEGER = (path, value) -> {
        Refusal.invalidUnless(value.isIntegralNumber() && value.canConvertToLong(), path + " must be an integer.");
        return LongNode.valueOf(value.asLong());
    };

    Shape NUMBER = (path, value) -> {
        Refusal.invalidUnless(value.isNumber(), path + " must be a number.");
        return DoubleNode.valueOf(value.asDouble());
    };

    /** An object with any keys. */
    Shape OBJECT = (path, value) -> {
        Refusal.invalidUnless(value.isObject(), path + " must be a JSON object.");
        return value;
    };

    JsonNode read(String path, JsonNode value);

    static Shape oneOf(String... words) {
        List<String> allowed = List.of(words);
        return (path, value) -> {
            Refusal.invalidUnless(allowed.contains(value.asText()), path + " must be one of " + allowed + ".");
            return value;
        };
    }

    static Shape listOf(Shape item) {
        return (path, value) -> {
            Refusal.invalidUnless(value.isArray(), path + " must be a JSON array.");
            ArrayNode items = Json.array();
            value.forEach(element -> items.add(item.read(path + "[" + items.size() + "]", element)));
            return items;
        };
    }

    static Shape struct(Map<String, Shape> fields) {
        return (path, value) -> {
            ObjectNode known = Json.object();
            OBJECT.read(path, value).forEachEntry((key, field) -> {
                Shape shape = fields.get(key);
                if (shape != null && !field.isNull()) {
                    known.set(key, shape.read(path + "." + key, field));
                }
            });
            return known;
        };
    }

    /** A struct whose fields are all strings. */
    static Shape texts(String... names) {
        return struct(Stream.of(names).collect(Collectors.toMap(name -> name, name -> TEXT)));
    }
}
