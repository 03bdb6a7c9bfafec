package dev.metaplan.dataworks.text.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.Trees;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How each shape reads a value, and when it takes two for the same. */
class ShapesTest {
    private static final Struct ITEM = Struct.of(
            Field.required("name", Text.ANY, "").alias("title"),
            Field.of("mode", Choice.of("On", "Off"), "").filledWith(Scalar.of("On")));
    private static final Map<String, Shape> SHAPES = Map.ofEntries(
            Map.entry("text", Text.matching("[a-z0-9]*", "").limitedTo(3)),
            Map.entry("loose", Text.LOOSE),
            Map.entry("flag", Flag.FLAG),
            Map.entry("number", Numeric.FROM_ONE),
            Map.entry("choice", Choice.of("SQLServer", "MySQL")),
            Map.entry("open", Choice.open("MySQL")),
            Map.entry("single", new Single()),
            Map.entry("free", Free.VALUE),
            Map.entry("set", ListOf.set(Text.ANY)),
            Map.entry("ordered", ListOf.ordered(Text.ANY)),
            Map.entry("map", new MapOf(Flag.FLAG)),
            Map.entry("struct", ITEM),
            Map.entry("keyed", Keyed.by(ITEM, "name")),
            Map.entry("json", Embedded.json(ITEM)),
            Map.entry(
                    "variant",
                    Struct.of(
                            Field.of("sort", Text.ANY, ""),
                            Field.of("value", new Variant("sort", Map.of("flag", Flag.FLAG)), ""))));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      text | 010 | '010'
      flag | 'TRUE' | true
      number | '2.0' | 2
      choice | sql server | SQLServer
      single | [a] | a
      set | a | [a]
      map | {a: 'true', b: null} | {a: true}
      struct | {TITLE: a} | {name: a, mode: 'On'}
      json | '{"name": "a", "mode": "off"}' | {name: a, mode: 'Off'}
      variant | {sort: flag, value: 'True'} | {sort: flag, value: true}
      """)
    void aValueIsReadIntoItsCanonicalForm(String shape, String typed, String canonical) {
        var findings = new Findings();
        assertThat(SHAPES.get(shape).read(Trees.yaml(typed), "key", findings)).isEqualTo(Trees.yaml(canonical));
        assertThat(findings.list()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      text | abcd | too-long
      text | A | invalid-name
      text | [a] | wrong-type
      flag | yes | wrong-type
      number | 0 | invalid-value
      number | 1.5 | invalid-value
      choice | Oracle | invalid-value
      open | Oracle | unlisted-value
      single | [a, b] | multiple-values
      set | [a, a] | duplicate-item
      set | [a, null] | missing-key
      struct | {} | missing-key
      struct | {nme: a} | unknown-key
      struct | {name: a, Name: b} | duplicate-key
      keyed | [{name: a}, {name: A}] | duplicate-item
      json | '{"name"' | invalid-json
      variant | {sort: flag, value: 2} | wrong-type
      """)
    void aMistakeIsReportedOnce(String shape, String typed, String rule) {
        var findings = new Findings();
        SHAPES.get(shape).read(Trees.yaml(typed), "key", findings);
        assertThat(findings.list()).extracting(finding -> finding.rule().id()).containsExactly(rule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      text | a | A | false
      text | '' | null | true
      loose | DECIMAL(18, 2) | decimal(18,2) | true
      number | 2 | '2.00' | true
      free | {a: 1.0} | '{"a": 1}' | true
      free | [] | null | false
      set | [a, b] | [b, a] | true
      set | [a, b] | [a] | false
      ordered | [a, b] | [b, a] | false
      struct | {name: a} | {name: a, mode: 'on'} | true
      keyed | [{name: a}, {name: b}] | [{name: b}, {name: a}] | true
      keyed | [{name: a}] | [{name: a, mode: 'Off'}] | false
      """)
    void twoValuesAreTheSameIfTheServiceTakesThemSo(String shape, String one, String other, boolean same) {
        assertThat(SHAPES.get(shape).same(Trees.yaml(one), Trees.yaml(other))).isEqualTo(same);
        assertThat(SHAPES.get(shape).same(Trees.yaml(other), Trees.yaml(one))).isEqualTo(same);
    }
}
