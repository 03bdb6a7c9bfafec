package dev.metaplan.dataworks.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.api.Client;
import dev.metaplan.dataworks.api.Transport;
import dev.metaplan.dataworks.change.Judge;
import dev.metaplan.dataworks.ledger.Snapshot;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.model.ConsoleAddition;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.NotInConsole;
import dev.metaplan.dataworks.secret.Redactor;
import dev.metaplan.dataworks.testing.Playground;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SalvageSearchTest {
    private static Optional<String> advice(int tables, NotInConsole notInConsole) {
        Supplier<Transport> none = () -> {
            throw new AssertionError("Advice makes no call");
        };
        var ledger = new Snapshot(Optional.empty(), Optional.empty(), Map.of());
        Estate estate = Estate.of(List.of());
        var bystanders = new Bystanders(ledger, List.of(), Judge.of(estate, List.of(), address -> false));
        return new SalvageSearch(ledger, estate, notInConsole, bystanders)
                .advice(
                        IntStream.range(0, tables)
                                .mapToObj(i -> Address.parse("table/lake/main/shop/t" + i))
                                .toList(),
                        new Client(none, 5, Playground.QUICK, new Redactor(), call -> {}));
    }

    @Test
    void theSettingIsNamedOnlyWhereItSavesMinutes() {
        assertThat(advice(512, NotInConsole.NOWHERE))
                .get()
                .asString()
                .contains("about 1024 calls", "notInConsole", "oldLineage");
        assertThat(advice(5, NotInConsole.NOWHERE)).isEmpty();
        assertThat(advice(
                        512,
                        new NotInConsole(Map.of(ConsoleAddition.OLD_LINEAGE, List.of(new AddressPattern("table/**"))))))
                .isEmpty();
    }
}
