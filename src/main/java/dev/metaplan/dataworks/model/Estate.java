package dev.metaplan.dataworks.model;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.SpellingIndex;
import dev.metaplan.dataworks.spec.ResourceSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** All the resources of one environment. */
public final class Estate {
    private static final KeyRule NAME = resource -> List.of(resource.address().name());
    private static final KeyRule SCOPE = resource -> List.of(resource.address().scope());
    private static final KeyRule FORMER_ADDRESS =
            resource -> List.of(new ResourceSpec(resource.spec()).renamedFrom().text());

    private final Map<Address, Resource> resources;
    private final Map<String, List<Resource>> byPrefix;

    private final Map<Grouping, Map<String, List<Resource>>> groups = new ConcurrentHashMap<>();
    private final Map<List<Object>, SpellingIndex> spellings = new ConcurrentHashMap<>();
    private final List<String> unread;

    /** The keys under which a resource is found. */
    public interface KeyRule {
        List<String> of(Resource resource);
    }

    /** A way to look up the resources of one kind. The rule must be a constant, as the index is kept under it. */
    public record Grouping(String prefix, KeyRule keys) {}

    private Estate(Map<Address, Resource> resources, List<String> unread) {
        this.resources = resources;
        this.byPrefix = resources.values().stream()
                .collect(groupingBy(resource -> resource.address().prefix()));
        this.unread = List.copyOf(unread);
    }

    public static Estate of(Collection<Resource> resources) {
        return new Estate(Map.of(), List.of()).plus(resources, List.of());
    }

    /** Adds resources, and the text of declarations that could not be read. */
    public Estate plus(Collection<Resource> added, List<String> unreadText) {
        Map<Address, Resource> all = new LinkedHashMap<>(resources);
        added.forEach(resource -> all.put(resource.address(), resource));
        return new Estate(
                all, Stream.concat(unread.stream(), unreadText.stream()).toList());
    }

    public Optional<Resource> find(Address address) {
        return Optional.ofNullable(resources.get(address));
    }

    /** The spec of a resource that is written; absent for an external or undeclared one. */
    public Node managedSpec(Address address) {
        Resource resource = resources.get(address);
        return resource == null || resource.external() ? Scalar.ABSENT : resource.spec();
    }

    public Collection<Resource> all() {
        return Collections.unmodifiableCollection(resources.values());
    }

    public List<Resource> all(String prefix) {
        return Collections.unmodifiableList(byPrefix.getOrDefault(prefix, List.of()));
    }

    public List<Resource> managed() {
        return resources.values().stream()
                .filter(resource -> !resource.external())
                .toList();
    }

    /** The resources of a kind whose address ends in this name. */
    public List<Resource> named(String prefix, String name) {
        return where(new Grouping(prefix, NAME), name);
    }

    /** The resources of a kind directly below a path, such as the tables of a database. */
    public List<Resource> within(String prefix, String scope) {
        return where(new Grouping(prefix, SCOPE), scope);
    }

    /** The resources that have this key, in the order of their declaration. */
    public List<Resource> where(Grouping grouping, String key) {
        return groups.computeIfAbsent(grouping, this::index).getOrDefault(key, List.of());
    }

    private Map<String, List<Resource>> index(Grouping grouping) {
        Map<String, List<Resource>> index = new HashMap<>();
        for (Resource resource : all(grouping.prefix())) {
            grouping.keys().of(resource).stream()
                    .distinct()
                    .forEach(key ->
                            index.computeIfAbsent(key, any -> new ArrayList<>()).add(resource));
        }
        return index;
    }

    /** Whether the name occurs in something that could not be read, where it may well be declared. */
    public boolean mayDeclare(String name) {
        // A declaration that builds its names with forEach may declare any.
        return unread.stream().anyMatch(text -> text.contains(name) || text.contains("${each."));
    }

    /** Finds what a value refers to, and reports it when there is no such thing. */
    public Optional<Resource> resolve(Address address, Node reference, Findings findings) {
        Optional<Resource> found = find(address);
        if (found.isEmpty() && !mayDeclare(address.name())) {
            findings.add(
                    Rule.UNKNOWN_REFERENCE,
                    reference.at(),
                    "No " + address.prefix().replace('-', ' ') + " " + quote(address.path()) + " is declared",
                    where(new Grouping(address.prefix(), FORMER_ADDRESS), address.toString()).stream()
                            .findFirst()
                            .map(other -> "It has been renamed to " + other.address() + ".")
                            .orElseGet(() -> suggest(address, reference.text().contains("/"))));
        }
        return found;
    }

    /** The names of the resources directly below a path. */
    public SpellingIndex spellings(String prefix, String scope) {
        return spellings.computeIfAbsent(
                List.of(prefix, scope),
                any -> new SpellingIndex(within(prefix, scope).stream()
                        .map(resource -> resource.address().name())
                        .toList()));
    }

    private String suggest(Address missing, boolean byPath) {
        Function<Address, String> spelling = byPath ? Address::path : Address::name;
        return spellings
                .computeIfAbsent(
                        List.of(missing.prefix(), byPath),
                        any -> new SpellingIndex(all(missing.prefix()).stream()
                                .map(Resource::address)
                                .map(spelling)
                                .toList()))
                .suggest(spelling.apply(missing), "Declare it, with external: true if someone else keeps it.");
    }
}
