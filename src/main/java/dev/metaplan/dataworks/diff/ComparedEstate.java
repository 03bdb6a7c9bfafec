package dev.metaplan.dataworks.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.change.Flow;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Dependents;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the two states that a change lies between, with its indexes built when first asked for. */
final class ComparedEstate {
    private final Estate estate;
    private final Set<Address> changed;
    private final Map<Address, Preview> previews = new HashMap<>();
    private final Dependents dependents;
    private @Nullable Estate changedSources;
    private @Nullable Map<Address, Set<Address>> readers;

    ComparedEstate(Estate estate, Set<Address> changed) {
        this.estate = estate;
        this.changed = changed;
        this.dependents = new Dependents(estate);
    }

    /** A changed job is previewed whole, and any other only for the changed tables. */
    private Optional<Preview> preview(Address job) {
        return estate.find(job)
                .map(resource -> previews.computeIfAbsent(
                        job, any -> Preview.of(resource, changed.contains(job) ? estate : changedSources())));
    }

    private Estate changedSources() {
        if (changedSources == null) {
            Stream<Resource> tables = changed.stream().sorted().flatMap(address -> switch (address.prefix()) {
                case Catalog.DATABASE -> estate.within(Catalog.TABLE, address.path()).stream();
                case Catalog.TABLE -> estate.find(address).stream();
                default -> Stream.<Resource>empty();
            });
            changedSources = Estate.of(
                    Stream.concat(estate.all(Catalog.DATABASE).stream(), tables).toList());
        }
        return changedSources;
    }

    /** By table, as several mappings may select one. */
    Map<Address, List<Landing>> landings(Address job) {
        return preview(job).map(Preview::landings).orElse(List.of()).stream()
                .collect(groupingBy(landing -> landing.table().address(), TreeMap::new, toList()));
    }

    /** The tables of this side that the other side's version of a job selects. */
    Set<Address> selectedBy(ComparedEstate other, Address job) {
        return other.estate.find(job).stream()
                .flatMap(resource -> Preview.of(resource, estate).landings().stream())
                .map(landing -> landing.table().address())
                .collect(toSet());
    }

    List<Flow> flows(Address job) {
        Preview preview = preview(job).orElse(null);
        if (preview == null) {
            return List.of();
        } else if (preview.landings().isEmpty() && changed.contains(job)) {
            return List.of(new Flow(preview.source(), job.path(), preview.destination(), false));
        }
        return preview.landings().stream()
                .filter(landing -> changed.contains(job)
                        || changed.contains(landing.table().address()))
                .map(landing -> new Flow(
                        landing.source(), job.path(), preview.destination() + ": " + landing.destination(), false))
                .toList();
    }

    /** The jobs that read a changed table, or any table of a changed database. */
    Set<Address> readers(Address address) {
        if (readers == null) {
            readers = new HashMap<>();
            for (Resource job : estate.all(JobKind.PREFIX)) {
                for (Address table : landings(job.address()).keySet()) {
                    link(readers, table, job.address());
                    link(readers, new Address(Catalog.DATABASE, table.scope()), job.address());
                }
            }
        }
        return readers.getOrDefault(address, Set.of());
    }

    /** The managed resources that refer to this one. */
    List<Address> dependents(Address address) {
        return dependents.of(address).stream()
                .filter(user -> !user.external())
                .map(Resource::address)
                .toList();
    }

    private static void link(Map<Address, Set<Address>> index, Address used, Address user) {
        index.computeIfAbsent(used, any -> new HashSet<>()).add(user);
    }
}
