package dev.metaplan.dataworks.model.estate;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where a team has declared that nobody adds something in the console. */
public record NotInConsole(Map<ConsoleAddition, List<AddressPattern>> patterns) {
    public static final NotInConsole NOWHERE = new NotInConsole(Map.of());

    public List<AddressPattern> of(ConsoleAddition addition) {
        return patterns.getOrDefault(addition, List.of());
    }

    /** What need not be looked for on this object, in a fixed order. */
    public List<ConsoleAddition> at(Address address) {
        return Stream.of(ConsoleAddition.values())
                .filter(addition -> of(addition).stream().anyMatch(pattern -> pattern.matches(address)))
                .toList();
    }
}
