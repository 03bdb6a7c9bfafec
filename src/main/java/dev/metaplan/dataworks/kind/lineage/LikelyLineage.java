package dev.metaplan.dataworks.kind.lineage;

import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.kind.catalog.Ids;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.remote.Ends;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where to look for an object's old lineage. The service lists that only for a pair of ends, so each pair costs a call.
 */
public final class LikelyLineage {
    /** How many of the project's other objects are tried as the far end. */
    public static final int MOST_NEIGHBOURS = 50;

    private final Map<Address, Set<Ends>> declared = new HashMap<>();
    private final NavigableMap<Address, String> ids = new TreeMap<>();

    /** Takes each version of each resource that the files or the ledger have. */
    public LikelyLineage(Stream<Resource> known) {
        var lineage = new LineageKind();
        known.forEach(resource -> {
            Address address = resource.address();
            if (address.prefix().equals(lineage.prefix())) {
                List<String> key = LineageKind.key(resource.spec());
                lineage.dependencies(address, resource.spec())
                        .forEach(end -> declared.computeIfAbsent(end, any -> new LinkedHashSet<>())
                                .add(new Ends(key.get(0), key.get(1))));
            } else if (address.prefix().equals(Catalog.ANNOTATION)) {
                ids.put(address, address.path());
            } else if (holdsLineage(address) && !resource.external()) {
                ids.put(address, Ids.of(address));
            }
        });
    }

    public static boolean holdsLineage(Address address) {
        return address.prefix().equals(Catalog.TABLE) || address.prefix().equals(Catalog.ENTITY);
    }

    /** The ends of declared lineage, and the object paired both ways with those whose addresses sort nearest to its own. */
    public List<Ends> around(Address address, int neighbours) {
        if (!holdsLineage(address)) {
            return List.of();
        }
        String id = Ids.of(address);
        Set<Ends> ends = new LinkedHashSet<>(declared.getOrDefault(address, Set.of()));
        Iterator<String> before =
                ids.headMap(address, false).descendingMap().values().iterator();
        Iterator<String> after = ids.tailMap(address, false).values().iterator();
        for (int taken = 0; taken < neighbours && (before.hasNext() || after.hasNext()); taken++) {
            String other = after.hasNext() && (taken % 2 == 0 || !before.hasNext()) ? after.next() : before.next();
            ends.addAll(List.of(new Ends(id, other), new Ends(other, id)));
        }
        return List.copyOf(ends);
    }
}
