package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.address.Address;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** YAML's own ideas about numbers, flags and dates never change a value on its way to the service. */
class TypedValuesTest {
    @Test
    void jsonTextWithOnlyAnEscapedVariableKeepsItsSpacing(@TempDir Path root) {
        var project = new Playground(root)
                .write("a.yaml", "{kind: EntityType, name: a, displayName: A, description: '[ \"$${var.x}\" ]'}");
        assertThat(project.validate()
                        .estate("local")
                        .managedSpec(Address.parse("entity-type/a"))
                        .text("description"))
                .isEqualTo("[ \"${var.x}\" ]");
    }

    @Test
    void valuesReachTheServiceAsTyped(@TempDir Path root) {
        List<String> typed = Stream.concat(
                        Stream.of(
                                "no",
                                "on",
                                "NULL",
                                "010",
                                "0x1F",
                                "1.10",
                                "1e3",
                                "1_000",
                                "12:30",
                                ".inf",
                                "2026-03-01",
                                "9223372036854775807",
                                "1234567890123456789012"),
                        IntStream.of(1022, 1023, 1024).mapToObj(length -> "x".repeat(length) + "😀"))
                .toList();
        try (Emulator emulator = Playground.startEmulator()) {
            var project = new Playground(root)
                    .write("dataworks.yaml", Playground.projectFile(emulator))
                    .write("types.yaml", """
                    - {kind: CustomAttribute, name: tag, displayName: Tag, type: TEXT, entityTypes: custom_entity-report}
                    - kind: EntityType
                      name: report
                      displayName: Report
                      attributeDefs: [{name: code, type: STRING}, {name: id, type: INT}, {name: at, type: DATE}, {name: list, type: ARRAY}]
                    """);
            for (int i = 0; i < typed.size(); i++) {
                project.write(i + ".yaml", """
                        kind: Entity
                        type: report
                        name: r%d
                        comment: %2$s
                        attributes:
                          code: %2$s
                          id: 1234567890123456789
                          at: 2026-03-01T08:00:00+08:00
                          list: [no, 010]
                        customAttributes:
                          tag: %2$s
                        """.formatted(i, typed.get(i)));
            }
            project.release("");

            for (int i = 0; i < typed.size(); i++) {
                JsonNode live = emulator.console()
                        .call("GetMetaEntity", Map.of("Id", "custom_entity-report:r" + i))
                        .get("MetaEntity");
                assertThat(Stream.of("/Comment", "/Attributes/code", "/CustomAttributes/tag/0")
                                .map(path -> live.at(path).textValue()))
                        .containsOnly(typed.get(i));
                assertThat(Stream.of("id", "at", "list")
                                .map(key -> live.get("Attributes").get(key).textValue()))
                        .containsExactly("1234567890123456789", "1772323200000", "[\"no\",\"010\"]");
            }
        }
    }
}
