package dev.metaplan.dataworks.deploy.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.metaplan.dataworks.testing.Playground;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An estate and its expansion cannot be told apart. */
class ExpansionPropertiesTest extends Story {
    private static final String CONSENT = "delete:**,replace:**";

    private List<String> findingsOf(String resources) {
        return shop.write("all.yaml", Specs.FOUNDATION.replace("§", "") + resources).findings().stream()
                .flatMap(finding -> Stream.concat(Stream.of(finding.address()), finding.addresses().stream())
                        .distinct()
                        .map(address -> finding.rule().id() + " " + address))
                .sorted()
                .toList();
    }

    @Test
    void theFindingsAreTheSame() {
        int found = 0;
        for (int seed = 0; seed < 100; seed++) {
            var estate = new ShardedEstate(seed, seed + 1000, true);
            List<String> findings = findingsOf(estate.brief());

            assertThat(findings).as("seed %d", seed).isEqualTo(findingsOf(estate.spelt()));
            found += findings.size();
        }
        assertThat(found).isGreaterThan(100);
    }

    private List<JsonNode> diffAndPlan(String resources) {
        declare(resources);
        shop.diff("before", CONSENT);
        shop.plan(Playground.options("prod", CONSENT, false));
        return List.of(
                shop.json("diff.json").get("changes"), shop.json("plan.json").get("changes"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void diffAndPlanAreTheSameAndRewritingMakesNoCall(int seed) {
        var before = new ShardedEstate(seed, seed + 1000, false);
        var after = new ShardedEstate(seed, seed + 2000, false);
        deployed(seed % 2 == 0 ? before.brief() : before.spelt());
        shop.git().run("branch", "before");

        assertThat(diffAndPlan(seed % 2 == 0 ? before.spelt() : before.brief())).allMatch(JsonNode::isEmpty);
        assertThat(deploy("")).isEmpty();
        assertThat(actions()).isEmpty();

        assertThat(diffAndPlan(after.brief())).noneMatch(JsonNode::isEmpty).isEqualTo(diffAndPlan(after.spelt()));
    }
}
