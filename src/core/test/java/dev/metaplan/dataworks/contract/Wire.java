package dev.metaplan.dataworks.contract;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A project whose prod is an emulator, with the requests that each deploy sends. */
final class Wire implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Emulator emulator = Playground.startEmulator();
    private final Playground project;

    Wire(Path folder) {
        project = new Playground(folder).write("dataworks.yaml", Playground.projectFile(emulator));
        emulator.console().addDataSource(Playground.WORKSPACE, "shop_mysql", "mysql");
        emulator.console().addDataSource(Playground.WORKSPACE, "dw_holo", "hologres");
    }

    static JsonNode json(String text) {
        return Playground.io(() -> JSON.readTree(text));
    }

    Emulator emulator() {
        return emulator;
    }

    Playground project() {
        return project;
    }

    /** Deploys these resources with every consent, and returns the writes. */
    List<Call> deploy(String resources) {
        emulator.clearCalls();
        project.write("resources.yaml", resources).release("delete:**,replace:**,restart:**");
        return emulator.calls().stream().filter(call -> call.isWrite()).toList();
    }

    /** A request as one line for its method and action, and one for each parameter: ? in the query, & in the body. */
    static String shown(Call call) {
        return Stream.of(
                        Stream.of(call.method() + " " + call.action()),
                        lines("? ", call.query()),
                        lines("& ", call.body()))
                .flatMap(lines -> lines)
                .collect(joining("\n", "", "\n"));
    }

    static String shown(List<Call> calls) {
        return calls.stream().map(Wire::shown).collect(joining());
    }

    private static Stream<String> lines(String place, Map<String, String> parameters) {
        return new TreeMap<>(parameters)
                .entrySet().stream().map(parameter -> place + parameter.getKey() + "=" + parameter.getValue());
    }

    @Override
    public void close() {
        emulator.close();
    }
}
