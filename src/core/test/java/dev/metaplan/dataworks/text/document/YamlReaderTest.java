package dev.metaplan.dataworks.text.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Corners of YAML where parsers differ. */
class YamlReaderTest {
    static Stream<Arguments> texts() {
        return Stream.of(
                Arguments.of("{a: See https://example.com/v?p=1}", "See https://example.com/v?p=1"),
                Arguments.of("a:\tb", "b"),
                Arguments.of("z: 1\n\t\na: b\n", "b"),
                Arguments.of("z: 😀\na: |\n  b", "b"),
                Arguments.of("a: >\n  b\n  c", "b c"),
                Arguments.of("a: |\r\n  b\r\n", "b\n"),
                Arguments.of("a: |\n  b\n ", "b\n"),
                Arguments.of("a: |\n  b\n# end", "b\n"));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void readsTheValue(String yaml, String value) {
        ParsedFile file = ParsedFile.of(SourceFile.of("a.yaml", yaml));

        assertThat(file.findings()).isEmpty();
        assertThat(file.documents().get(0).text("a")).isEqualTo(value);
    }
}
