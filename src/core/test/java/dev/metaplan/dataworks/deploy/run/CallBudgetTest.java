package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FULL_AND_REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.STEWARD;
import static dev.metaplan.dataworks.deploy.run.Specs.alarm;
import static dev.metaplan.dataworks.deploy.run.Specs.annotation;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.lineage;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.testing.Playground;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls are billed and slow, so their number follows the size of the change. */
class CallBudgetTest extends Story {
    @Test
    void twoHundredTablesThenNoChangeThenOneComment() {
        String tables = IntStream.range(0, 200)
                .mapToObj(i -> table("t" + i, "Table" + i + "x", "id,amount", ""))
                .collect(joining());
        declare(tables);
        emulator.faults(call -> {
            pass(Duration.ofMillis(200));
            return Optional.empty();
        });

        deploy("");
        assertThat(actions()).hasSizeLessThanOrEqualTo(500);
        assertThat(writes())
                .filteredOn("BatchCreateMetaEntities"::equals)
                .as("the database, and tables in fives")
                .hasSize(1 + 40);
        assertThat(shop.log()).containsPattern("Applied \\d+ of 203; about .+ left");

        calm();
        assertThat(deploy("")).isEmpty();
        assertThat(actions()).isEmpty();
        assertThat(shop.log()).contains("Not read: 203 resources");

        declare(tables.replace("Table7x", "Edited"));
        assertThat(deploy("")).containsExactly("update table/lake/main/shop/t7 applied");
        assertThat(actions()).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void thePlanShowsTheWritesThatTheDeployMakes() {
        declare(
                STEWARD,
                table("orders", "Orders", "id", ""),
                table("users", "Users", "id", ""),
                entity("old", ""),
                entity("report", ""),
                annotation("readme: Ours, columns: [{name: id, description: Key}]"),
                job("sync", REALTIME, "Old", alarm(300) + "start: true"));
        assertForecastHolds("");

        colleague.setReadme("orders", "Read me");
        colleague.link(colleague.nativeTable(), colleague.tableId("orders"), "fills");
        colleague.link(colleague.tableId("users"), colleague.tableId("orders"), "join");
        declare(
                STEWARD,
                table("orders", "Orders", "id,x", ""),
                table("users", "Users", "id,x", ""),
                entity("report", "comment: New"),
                lineage("feeds", ORDERS, "entity/api/report"),
                job("sync", FULL_AND_REALTIME, "Old", alarm(300) + "start: true"));
        assertForecastHolds("delete:**,replace:**,restart:**");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void thePlanCountsTheCallsOfReplacementsRenamesAndDeletions(int shards) {
        Timing timing = shop.invocation().timing();
        // Half a second of a deploy then makes a plan stale, as 30 s do at the service's rate.
        shop.edit("dataworks.yaml", "100000", "300")
                .timing(new Timing(
                        timing.clock(),
                        timing.firstPause(),
                        timing.poll(),
                        timing.jobDeadline(),
                        timing.lease(),
                        Duration.ofMillis(500)));
        BiFunction<String, String, String> family = (name, columns) ->
                table("'" + name + "${each.n}'", "Shard", columns, "forEach: {n: 1.." + shards + "}");
        emulator.faults(call -> {
            pass(Duration.ofSeconds(1).dividedBy(300));
            return Optional.empty();
        });
        declare(family.apply("a", "id,amount"));
        assertForecastHolds("");
        declare(family.apply("a", "id,amount,x"));
        assertForecastHolds("replace:**");
        declare(family.apply("b", "id,amount,x")
                .replace("forEach", "renamedFrom: 'table/lake/main/shop/a${each.n}', forEach"));
        assertForecastHolds("");
        declare();
        assertForecastHolds("delete:**");
    }

    private void assertForecastHolds(String allow) {
        emulator.clearCalls();
        shop.plan(Playground.options("prod", allow, false));
        assertThat(writes()).isEmpty();
        assertThat(shop.log()).contains("Expected time: ");
        Map<String, Long> forecast = shop.json("plan.json")
                .get("writeCalls")
                .propertyStream()
                .collect(toMap(Map.Entry::getKey, calls -> calls.getValue().asLong()));

        long total = shop.json("plan.json").get("readCalls").asLong()
                + forecast.values().stream().mapToLong(Long::longValue).sum();
        emulator.clearCalls();

        deploy(allow);

        assertThat(writes().stream().collect(groupingBy(action -> action, Collectors.counting())))
                .isEqualTo(forecast);
        assertThat(total).isCloseTo(actions().size(), Percentage.withPercentage(20));
    }
}
