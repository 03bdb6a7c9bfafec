package dev.metaplan.dataworks.analysis.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits to the example, and what a reviewer is told of each. */
class ExampleEditsTest {
    private static final String REALTIME = "jobs/shop_to_holo.yaml";
    private static final String DAILY = "jobs/shop_to_lake_daily.yaml";

    @TempDir
    Path folder;

    private Playground shop;

    @BeforeEach
    void start() {
        shop = new Playground(folder).copyExample().commit();
    }

    private String report() {
        shop.diff("", "");
        return shop.report("diff.md");
    }

    @Test
    void aRuleThatIgnoresDeletesIsARiskForEachMappingThatGainsIt() {
        shop.edit(REALTIME, "LogicalDelete", "Ignore").commit();
        shop.edit(REALTIME, "sync_time, item_key]", "sync_time, item_key, keep_deleted_rows]");
        assertThat(report()).containsOnlyOnce("**Risk:** Deletes at the source are ignored");
    }

    @Test
    void aMappingThatLosesItsKeyRuleIsARisk() {
        assertThat(shop.edit(DAILY, " by_day,", "").diff("", "").totals()).isEqualTo("1 to update");
        assertThat(report()).contains("has other key rules");
    }

    @Test
    void truncatingInARuleIsARisk() {
        shop.edit(DAILY, "runtime.offline.concurrent: \"1\"", "dst.offline.truncate: \"true\"");
        assertThat(report()).contains("**Risk:** dst.offline.truncate empties");
    }

    @Test
    void aFilterKeepsItsQuotes() {
        shop.edit(DAILY, "where: dt = ", "where: dt >= ");
        assertThat(report()).contains("row filter now `dt >= '${bizdate}'`, was `dt = '${bizdate}'`.");
    }

    @Test
    void aTableThatIsOnlyNoLongerDeclaredIsNotSaidToStop() {
        String source =
                "{kind: Database, type: mysql, instance: a, name: shop, dataSource: shop_mysql, external: true}";
        shop.write(
                        "old.yaml",
                        source.replace("name: shop", "name: old") + "\n---\n"
                                + "{kind: Table, database: old, name: stock_old, columns: [{name: dt, type: TEXT}]}")
                .edit(DAILY, "expression: warehouse}", "expressionType: Regex, expression: warehouse|ol.*}")
                .commit();
        shop.write("old.yaml", "").edit(DAILY, "requestedCu: 1", "requestedCu: 2");
        assertThat(report()).contains("requestedCu: 2").doesNotContain("no longer synchronised");
    }

    @Test
    void eachMappingOfOneTableHasItsEffect() {
        shop.edit(REALTIME, "tableMappings:\n", """
                          - {ruleName: copy, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: copy_a}}
                        tableMappings:
                        """)
                .edit(REALTIME, "jobSettings:\n", """
                          - sourceObjectSelectionRules: [{objectType: Database, expression: shop}, {objectType: Table, expression: orders}]
                            transformationRules: [copy]
                        jobSettings:
                        """)
                .commit();
        shop.edit(REALTIME, "copy_a", "copy_b");
        assertThat(report()).contains("`shop.orders` now lands in `copy_b`, was `copy_a`.");
    }

    @Test
    void theValuesOfAnEnumTypeAreComparedExactly() {
        shop.edit("shop/orders.yaml", "type: DATETIME", "type: enum('y','on hold')")
                .commit();
        assertThat(shop.edit("shop/orders.yaml", "enum('y',", "ENUM( 'y', ")
                        .diff("", "")
                        .items())
                .isEmpty();
        assertThat(shop.edit("shop/orders.yaml", "'y'", "'Y'").diff("", "").totals())
                .isEqualTo("1 to update");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allow:           | ledger: {name: other}~allow:                              | The ledger has another name
            projectId: 10001 | projectId: 10001~    serverId: other                      | has another account, serverId or endpoint
            allow:           | allow:~  - {overwrite: job/shop_to_holo, reason: Once}    | standing consent to overwrite
            allow:           | allow:~  - {replace: job/shop_to_holo, reason: Someday}   | standing consent to replace
            """)
    void aChangeToTheProjectFileIsPointedOut(String before, String after, String warning) {
        shop.edit("dataworks.yaml", before, after.replace('~', '\n'));
        assertThat(report()).contains(warning);
    }
}
