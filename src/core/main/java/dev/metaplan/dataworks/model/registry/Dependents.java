package dev.metaplan.dataworks.model.registry;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.address.Address;
import java.util.List;

/** Which resources of an estate refer to which. The index of a kind is built when it is first needed. */
public record Dependents(Estate estate) {
    private static final Estate.KeyRule NEEDS =
            resource -> Kinds.of(resource.address()).dependencies(resource.address(), resource.spec()).stream()
                    .map(Address::toString)
                    .toList();

    /** The resources that refer to this address, whether it is declared or not. Only later kinds can. */
    public List<Resource> of(Address address) {
        return Kinds.ALL.stream()
                .skip(Kinds.ALL.indexOf(Kinds.of(address)) + 1L)
                .flatMap(kind -> estate.where(new Estate.Grouping(kind.prefix(), NEEDS), address.toString()).stream())
                .toList();
    }
}
