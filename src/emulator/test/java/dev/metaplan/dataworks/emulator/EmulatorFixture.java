package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A fresh emulator for each test, and shorthand for calling it. JSON is written with single quotes. */
abstract class EmulatorFixture {
    static final Settings SETTINGS = Settings.of("test-key", "test-secret");
    static final String DATABASE = "custom_lake-database:prod::sales";
    static final String TABLE = "custom_lake-table:prod::sales::orders";
    static final String COLUMN = "custom_lake-column:prod::sales::orders:id";
    static final String NATIVE_TABLE = "maxcompute-table:::proj::orders";
    static final String NATIVE_COLUMN = "maxcompute-column:::proj::orders:id";

    Emulator emulator = Emulator.start(SETTINGS);

    @AfterEach
    void stop() {
        emulator.close();
    }

    void restart(Settings settings) {
        emulator.close();
        emulator = Emulator.start(settings);
    }

    static JsonNode json(String text) {
        try {
            return new ObjectMapper().readTree(text.replace('\'', '"'));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From {@code Name=value} texts. A later one replaces an earlier one, and a bare name removes it. */
    static Map<String, String> parameters(String... pairs) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            parameters.compute(parts[0], (name, earlier) -> parts.length == 2 ? parts[1].replace('\'', '"') : null);
        }
        return parameters;
    }

    JsonNode call(String action, String... pairs) {
        return emulator.console().call(action, parameters(pairs));
    }

    Optional<JsonNode> find(String action, String... pairs) {
        return emulator.console().find(action, parameters(pairs));
    }

    void assertRefused(String reason, String action, String... pairs) {
        assertThatThrownBy(() -> call(action, pairs))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(reason);
    }

    /** Creates one entity and returns its result. */
    JsonNode create(String type, String name, String... attributes) {
        ObjectNode item = (ObjectNode) json("{'EntityType':'" + type + "','Name':'" + name + "'}");
        parameters(attributes).forEach(item.putObject("Attributes")::put);
        return emulator.console()
                .call("BatchCreateMetaEntities", Map.of("Entities", "[" + item + "]"))
                .at("/Results/0");
    }

    void createLake() {
        call("CreateMetaEntityDef", "Name=lake-table", "DisplayName=Lake", "Extend=TABLE");
        create("custom_lake-database", "sales", "parentMetaEntityId=custom_lake:prod");
        createTable("orders");
    }

    JsonNode createTable(String name) {
        return create(
                "custom_lake-table",
                name,
                "parentMetaEntityId=" + DATABASE,
                "columns=[{'name':'id','type':'bigint','comment':'Key','primaryKey':true},{'name':'day','type':'STRING'}]");
    }

    void createSteward(String entityTypes) {
        call(
                "CreateCustomAttribute",
                "Id=custom-attribute:steward",
                "DisplayName=Steward",
                "Type=TEXT",
                "EntityTypes=" + entityTypes);
    }

    String link(String source, String destination, String task) {
        return call(
                        "CreateLineageRelationship",
                        "SrcEntity={'Id':'" + source + "'}",
                        "DstEntity={'Id':'" + destination + "'}",
                        "Task={'Id':'" + task + "','Type':'custom-etl'}")
                .get("Id")
                .asText();
    }

    static String[] job(String... changes) {
        Stream<String> usual = Stream.of(
                "ProjectId=7",
                "Name=orders_sync",
                "MigrationType=Full",
                "SourceDataSourceType=MySQL",
                "DestinationDataSourceType=Hologres",
                "SourceDataSourceSettings=[{'DataSourceName':'shop'}]",
                "DestinationDataSourceSettings=[{'DataSourceName':'holo'}]",
                "ResourceSettings={}",
                "TableMappings=[]");
        return Stream.concat(usual, Stream.of(changes)).toArray(String[]::new);
    }

    long createJob(String... changes) {
        return call("CreateDIJob", job(changes)).get("Id").asLong();
    }
}
