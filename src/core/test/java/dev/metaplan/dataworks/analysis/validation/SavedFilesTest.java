package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file is saved, it means what the clean one does. */
class SavedFilesTest {
    private static final String DEFINITIONS = """
            - {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
            - {kind: Database, type: lake, instance: main, name: shop}
            """;
    private static final String CLEAN = """
            kind: Table
            database: shop
            name: orders
            comment: |-
              订单
              One row each
            attributes:
              partitionKeys: [day]
              technicalMetadata.parameters: {retention: "30"}
            columns:
              - {name: id, type: BIGINT, primaryKey: true}
              - {name: day, type: BIGINT, primaryKey: true}
            """;
    private static final String AS_THE_API_HAS_IT = """
            {"Kind": "table", "Database": "shop", "Name": "orders", "Comment": "\\u8ba2单\\nOne row each",
             "Attributes": {"partitionKeys": "[\\"day\\"]", "technicalMetadata.parameters": "{\\"retention\\":\\"30\\"}"},
             "Columns": [{"Name": "id", "Attributes": {"type": "BIGINT", "position": "1", "primaryKey": "true"}},
                         {"Name": "day", "Type": "BIGINT", "PrimaryKey": true}]}
            """;

    private static Named<SourceFile> saved(String how, String name, String text) {
        return Named.of(how, SourceFile.of(name, text));
    }

    static List<Named<SourceFile>> forms() {
        return List.of(
                saved("byte order mark", "t.yaml", "\uFEFF" + CLEAN),
                saved("CRLF", "t.yaml", CLEAN.replace("\n", "\r\n")),
                saved("no final line break", "t.yml", CLEAN.strip()),
                saved("empty documents", "t.yaml", "---\n---\n# nothing\n---\n" + CLEAN + "...\n---\n"),
                saved("comments", "t.yaml", "# 注释\n" + CLEAN.replace("shop\n", "shop # the shop\n\n")),
                saved("a list", "t.yaml", "-\n" + CLEAN.indent(2)),
                saved("flags in capitals", "t.yaml", CLEAN.replace("true", "TRUE")),
                saved(
                        "keys that are null",
                        "t.yaml",
                        CLEAN.replace("true}", "true, comment: null}") + "customAttributes: ~\n"),
                saved(
                        "anchor and merge key",
                        "t.yaml",
                        CLEAN.replace("- {name: id", "- &key {name: id")
                                .replace("day, type: BIGINT, primaryKey: true", "day, <<: *key")),
                saved("spaces and Chinese in the path", "我的 表/订单 (1).YAML", CLEAN),
                saved("API casing and JSON in strings", "t.json", AS_THE_API_HAS_IT),
                saved(
                        "JSON with nulls",
                        "t.json",
                        AS_THE_API_HAS_IT.replace("\"Name\"", "\"CustomAttributes\":null,\"Name\"")),
                saved("JSON in a YAML file", "t.yaml", AS_THE_API_HAS_IT),
                saved(
                        "JSON from a Windows editor",
                        "t.json",
                        "\uFEFF// orders\r\n[" + AS_THE_API_HAS_IT.replace("\n", "\r\n\t") + ",]"));
    }

    private static List<Resource> resources(SourceFile... files) {
        Project project =
                Sources.load(Stream.concat(Stream.of(SourceFile.of("lake.yaml", DEFINITIONS)), Stream.of(files))
                        .toList());
        assertThat(project.findings()).isEmpty();
        return project.estate("local").all("table");
    }

    @ParameterizedTest
    @MethodSource("forms")
    void meansTheSameAsTheCleanFile(SourceFile file) {
        assertThat(resources(file)).hasSize(1).isEqualTo(resources(SourceFile.of("t.yaml", CLEAN)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", " \n\n", "[]", "{}", "null"})
    void anEmptyFileDeclaresNothing(String text) {
        assertThat(resources(SourceFile.of("a.yaml", text), SourceFile.of("b.json", text)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16", "UTF-16LE", "UTF-32"})
    void anotherEncodingIsNamedAsTheCause(String charset) {
        SourceFile file = Sources.bytes("t.yaml", CLEAN.getBytes(java.nio.charset.Charset.forName(charset)));
        assertThat(Sources.load(List.of(file)).findings())
                .extracting(Finding::rule)
                .containsExactly(Rule.NOT_UTF8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"\\UFFFFFFFF\"", "\"\\U00110000\"", "\"\\x", "\u0001", "!<%zz> a", "!%ff a", "|0\n x"})
    void whatTheYamlLibraryChokesOnIsASyntaxError(String value) {
        assertThat(Sources.load("t.yaml", "comment: " + value).findings())
                .extracting(Finding::rule)
                .containsExactly(Rule.SYNTAX);
    }

    @Test
    void aSplitValueIsSeenAtEveryOffsetOfTheParsersBuffer() {
        for (int padding = 980; padding < 1030; padding++) {
            String text = "#" + "😀".repeat(3) + "x".repeat(padding) + "\n{empty:, type: DECIMAL(10,2) , other: }";
            assertThat(ParsedFile.of(SourceFile.of("t.yaml", text)).findings())
                    .as("after %d", padding)
                    .extracting(Finding::rule)
                    .containsExactly(Rule.SPLIT_VALUE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a: %s", "a: '%s'", "a: \"%s\"", "a: |-\n  %s", "# %1$s\n{a: %1$s}"})
    void anEmojiSurvivesAtEveryOffsetOfTheParsersBuffer(String form) {
        for (int padding = 0; padding < 2100; padding++) {
            String value = "x".repeat(padding) + "😀y𠮷";
            ParsedFile parsed = ParsedFile.of(SourceFile.of("t.yaml", form.formatted(value)));
            assertThat(parsed.documents())
                    .extracting(document -> document.text("a"))
                    .containsExactly(value);
        }
    }

    @Test
    void aLinkOutOfTheSourceDirectoryIsReportedAndNotRead(@TempDir Path root) throws IOException {
        var project = new Playground(root).write("my lake/lake.yaml", DEFINITIONS);
        Path outside = Files.createDirectory(root.resolve("outside"));
        Files.writeString(outside.resolve("t.yaml"), CLEAN);
        Files.createSymbolicLink(project.file("absolute.yaml"), outside.resolve("t.yaml"));
        Files.createSymbolicLink(project.file("folder"), Path.of("../../../outside"));
        Files.createSymbolicLink(project.file("inside.yaml"), Path.of("my lake/lake.yaml"));
        Files.createSymbolicLink(project.file("loop"), Path.of("."));

        assertThat(project.findings())
                .extracting(finding -> finding.rule().id() + " " + finding.at().file())
                .containsExactly(
                        "unreadable-file src/main/dataworks/absolute.yaml",
                        "unreadable-file src/main/dataworks/folder");
        assertThat(project.invocation().sources().read())
                .noneMatch(file -> file.text().contains("orders"));
    }
}
