package dev.metaplan.dataworks.text.compare;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.Trees;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Keyed;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What we wrote, what the file says and what is live, field by field. */
class MergeTest {
    private static final Struct ITEM =
            Struct.of(Field.required("name", Text.ANY, ""), Field.of("a", Text.ANY, ""), Field.of("b", Text.ANY, ""));
    private static final Struct SHAPE = Struct.of(
            Field.of("text", Text.ANY, ""),
            Field.of("loose", Text.LOOSE, ""),
            Field.flag("flag", false, ""),
            Field.of("replaces", Text.ANY, "", Field.Trait.REPLACES),
            Field.of("fixed", ITEM, "", Field.Trait.FIXED),
            Field.of("sticky", Text.ANY, "", Field.Trait.STICKY),
            Field.of("local", Text.ANY, "", Field.Trait.LOCAL),
            Field.of("grows", ListOf.set(Text.ANY), "", Field.Trait.GROWS),
            Field.of("map", new MapOf(Text.ANY), ""),
            Field.of("items", Keyed.by(ITEM, "name"), ""));

    private static Comparison merge(String ours, String wanted, Node live, boolean rollback) {
        List<Node> applied = List.of(Trees.yaml("{" + ours + "}"));
        return Comparison.of(SHAPE, new Versions(applied, applied, Trees.yaml("{" + wanted + "}"), live), rollback);
    }

    private static String described(List<FieldChange> changes) {
        return changes.stream()
                .map(change -> change.path() + " " + change.effect() + (change.overwrites() ? " overwrites" : ""))
                .collect(joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      # ours | file | live | target | changes
      text: a | text: b | text: a | text: b | text UPDATE
      text: a | text: b | text: c | text: b | text UPDATE overwrites
      text: a | text: b | text: b | text: b | ''
      text: a | '' | text: a | '' | text UPDATE
      '' | '' | text: c | text: c | ''
      loose: INT | loose: INT | loose: int | loose: INT | ''
      '' | flag: false | '' | flag: false | ''
      replaces: a | replaces: b | replaces: a | replaces: b | replaces REPLACE
      fixed: {a: x} | fixed: {a: y} | fixed: {a: x} | fixed: {a: y} | fixed.a BLOCKED
      sticky: a | '' | sticky: a | sticky: a | sticky RELEASE
      local: a | local: b | '' | local: b | local LOCAL
      grows: [a] | grows: [a, b] | grows: [a, c] | grows: [a, c, b] | grows UPDATE
      grows: [a, b] | grows: [a] | grows: [a, b] | grows: [a, b] | grows BLOCKED
      map: {a: x} | map: {b: y} | map: {a: x, c: z} | map: {b: y, c: z} | map.b UPDATE, map.a UPDATE
      items: [{name: i}] | items: [{name: j}] | items: [{name: i}, {name: k}] | items: [{name: j}, {name: k}] | items[j] UPDATE, items[i] UPDATE
      items: [{name: i}] | items: [{name: i}] | '' | items: [{name: i}] | items[i] UPDATE overwrites
      items: [{name: i}] | items: [{name: i, a: x}] | items: [{name: i, b: y}] | items: [{name: i, a: x, b: y}] | items[i].a UPDATE
      """)
    void theFileWinsAndOthersValuesStay(String ours, String wanted, String live, String target, String changes) {
        Comparison merged = merge(ours, wanted, Trees.yaml("{" + live + "}"), false);
        assertThat(merged.target()).isEqualTo(Trees.yaml("{" + target + "}"));
        assertThat(described(merged.changes())).isEqualTo(changes);
    }

    @Test
    void othersValuesAreListedAndSoIsWhatGoesWithARemovedItem() {
        Comparison merged = merge("items: [{name: i}]", "", Trees.yaml("{text: c, items: [{name: i, b: y}]}"), false);
        assertThat(merged.foreign()).extracting(FieldChange::path).containsExactly("text");
        assertThat(merged.dropped()).extracting(FieldChange::path).containsExactly("items[i].b");
    }

    @Test
    void aValueThatCannotBeReadIsTakenToBeOurs() {
        Node live = Mapping.empty().with("text", Scalar.UNKNOWN);
        assertThat(merge("text: a", "text: a", live, false).changes()).isEmpty();
        assertThat(described(merge("text: a", "text: b", live, false).changes()))
                .isEqualTo("text UPDATE");
    }

    @Test
    void aRollbackLetsGoOfWhatCannotBeRemoved() {
        assertThat(described(merge("grows: [a, b]", "grows: [a]", Trees.yaml("{grows: [a, b]}"), true)
                        .changes()))
                .isEqualTo("grows RELEASE");
    }
}
