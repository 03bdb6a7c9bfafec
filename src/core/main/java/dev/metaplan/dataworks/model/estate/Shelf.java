package dev.metaplan.dataworks.model.estate;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.SpellingIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The resources of one kind, with their indexes. Estates that differ only in other kinds share it. */
final class Shelf {
    static final Shelf EMPTY = new Shelf(Map.of());

    private final Map<String, Resource> byPath;
    private final List<Resource> all;
    private final List<Resource> managed;
    private final Map<Estate.KeyRule, Map<String, List<Resource>>> indexes;
    private final Map<Object, SpellingIndex> spellings = new ConcurrentHashMap<>();
    // Whether each resource is made external as it is taken out.
    private final boolean external;

    private Shelf(Map<String, Resource> byPath) {
        this.byPath = byPath;
        this.all = List.copyOf(byPath.values());
        this.managed = all.stream().filter(resource -> !resource.external()).toList();
        this.indexes = new ConcurrentHashMap<>();
        this.external = false;
    }

    private Shelf(Shelf shared) {
        this.byPath = shared.byPath;
        this.all = shared.all;
        this.managed = List.of();
        this.indexes = shared.indexes;
        this.external = true;
    }

    /** The same resources as someone else's. Nothing is copied. */
    Shelf asExternal() {
        return managed.isEmpty() ? this : new Shelf(this);
    }

    private Resource shown(Resource resource) {
        return external ? resource.asExternal() : resource;
    }

    private List<Resource> shown(List<Resource> resources) {
        return external ? resources.stream().map(Resource::asExternal).toList() : resources;
    }

    /** A resource takes the place of one with its address. */
    Shelf plus(List<Resource> added) {
        Map<String, Resource> changed = new LinkedHashMap<>(2 * (all.size() + added.size()));
        for (List<Resource> resources : List.of(all(), added)) {
            resources.forEach(resource -> changed.put(resource.address().path(), resource));
        }
        return new Shelf(changed);
    }

    List<Resource> all() {
        return shown(all);
    }

    List<Resource> managed() {
        return managed;
    }

    /** The addresses that only one of the two has, or that they have in different forms. Most stand in the same place in both. */
    Stream<Address> differences(Shelf other) {
        IntPredicate moved = i -> external != other.external
                || i >= Math.min(all.size(), other.all.size())
                || !all.get(i).isIdenticalTo(other.all.get(i));
        return Stream.concat(
                        IntStream.range(0, all.size())
                                .filter(moved)
                                .mapToObj(i -> shown(all.get(i)))
                                .filter(resource ->
                                        !other.find(resource.address()).equals(Optional.of(resource))),
                        IntStream.range(0, other.all.size())
                                .filter(moved)
                                .mapToObj(other.all::get)
                                .filter(resource -> find(resource.address()).isEmpty()))
                .map(Resource::address);
    }

    Optional<Resource> find(Address address) {
        Resource resource = byPath.get(address.path());
        return resource == null ? Optional.empty() : Optional.of(shown(resource));
    }

    List<Resource> where(Estate.KeyRule rule, String key) {
        return shown(indexes.computeIfAbsent(rule, this::index).getOrDefault(key, List.of()));
    }

    private Map<String, List<Resource>> index(Estate.KeyRule rule) {
        Map<String, List<Resource>> index = new HashMap<>();
        for (Resource resource : all) {
            List<String> keys = rule.of(resource);
            for (String key : keys.size() < 2 ? keys : Set.copyOf(keys)) {
                index.computeIfAbsent(key, any -> new ArrayList<>()).add(resource);
            }
        }
        return index;
    }

    SpellingIndex spellings(Object key, List<Resource> resources, Function<Address, String> spelling) {
        return spellings.computeIfAbsent(
                key,
                any -> new SpellingIndex(
                        resources.stream().map(Resource::address).map(spelling).toList()));
    }
}
