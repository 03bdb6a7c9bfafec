package dev.metaplan.dataworks.analysis.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One change to 512 shards is told once. */
class ShardReportsTest {
    private static final String SHARDS = "table/lake/main/cart_{0..7}/cart_items_{00..63}";

    private Playground shop;

    @BeforeEach
    void commitShards(@TempDir Path folder) {
        shop = new Playground(folder)
                .copyExample()
                .edit("cart/shards.yaml", "db: 0..1", "db: 0..7")
                .edit("cart/shards.yaml", "00..03", "00..63")
                .commit();
    }

    @Test
    void aNewColumnIsOneEntryWithNoShiftedPositions() {
        shop.edit("cart/shards.yaml", "  - {name: quantity", "  - {name: note, type: TEXT}\n  - {name: quantity");

        shop.diff("", "replace:" + SHARDS);

        assertThat(shop.report("diff.md"))
                .contains("`" + SHARDS + "`, 512 resources")
                .containsOnlyOnce("columns[note]:")
                .doesNotContain("columns[quantity]")
                .satisfies(text -> assertThat(text.lines()).hasSizeLessThan(40));
        assertThat(shop.log())
                .contains(SHARDS)
                .satisfies(text -> assertThat(text.lines()).hasSizeLessThan(20));
        assertThat(shop.changes("diff.json")).hasSize(512);
        assertThat(shop.report("diff.json")).contains("columns[quantity].position");
    }

    @Test
    void theConsentToPasteNamesTheShardsAndNoOther() {
        shop.edit("cart/shards.yaml", "00..63", "00..31");

        assertThat(shop.outputOf(() -> shop.diff("", "")))
                .contains("delete: \"table/lake/main/cart_{0..7}/cart_items_{32..63}\"");
    }

    @Test
    void shardsAreOneNodeOfThePicture() {
        shop.edit("jobs/carts_to_holo.yaml", "ods_cart_items", "raw_cart_items");

        shop.diff("", "");

        assertThat(shop.report("diff.md"))
                .containsOnlyOnce("[\"512 tables: cart")
                .satisfies(text -> assertThat(text.lines()).hasSizeLessThan(40));
    }

    @Test
    void columnsThatChangePlacesAreStillShown() {
        shop.edit("cart/shards.yaml", "  - {name: quantity, type: INT}\n", "")
                .edit(
                        "cart/shards.yaml",
                        "  - {name: product_id",
                        "  - {name: quantity, type: INT}\n  - {name: product_id");

        shop.diff("", "");

        assertThat(shop.report("diff.md")).contains("columns[quantity].position");
    }
}
