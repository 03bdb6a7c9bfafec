package dev.metaplan.dataworks.emulator.rpc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import java.util.function.Function;

/** An action of the API: its name, the HTTP methods it allows, and what turns parameters into a reply body. */
public record Action(String name, Set<String> methods, Function<Parameters, ObjectNode> handler) {

    public static Action get(String name, Function<Parameters, ObjectNode> handler) {
        return new Action(name, Set.of("GET"), handler);
    }

    public static Action post(String name, Function<Parameters, ObjectNode> handler) {
        return new Action(name, Set.of("POST"), handler);
    }

    public static Action getOrPost(String name, Function<Parameters, ObjectNode> handler) {
        return new Action(name, Set.of("GET", "POST"), handler);
    }
}
