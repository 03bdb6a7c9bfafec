package dev.metaplan.dataworks.model.kind.lineage;

import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.model.call.Ends;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where to look for an object's old lineage. The service lists that only for a pair of ends, so each pair costs a call.
 * Objects whose addresses differ only in their digits are a family, such as the shards of one table. Each family gets a
 * turn before any gets a second, so that shards cannot crowd out the rest.
 */
public final class LikelyLineage {
    /** How many other objects are tried as the far end. */
    public static final int MOST_NEIGHBOURS = 50;

    private static final Pattern DIGITS = Pattern.compile("[0-9]+");
    private static final Pattern WORD = Pattern.compile("\\p{L}{3,}");

    private final Map<Address, String> ids = new HashMap<>();
    private final Map<String, Set<Ends>> declared = new HashMap<>();
    private final NavigableMap<String, NavigableSet<Address>> families = new TreeMap<>();
    private final Map<String, Set<String>> familiesByWord = new HashMap<>();
    private final Map<String, Set<String>> linkedFamilies = new TreeMap<>();

    /**
     * What the files declare and no ledger holds yet has no lineage, unless it is external.
     *
     * @param deployed the addresses in the ledgers
     * @param held each spec of a Lineage in them
     */
    public LikelyLineage(Stream<Address> deployed, Stream<Node> held, Estate declared) {
        deployed.forEach(address -> idOf(address).ifPresent(id -> ids.put(address, id)));
        declared.all().stream()
                .filter(Resource::external)
                .map(Resource::address)
                .forEach(address -> externalId(address, declared).ifPresent(id -> ids.put(address, id)));
        Stream<Node> lineage = Stream.concat(
                held,
                declared.all(LineageKind.PREFIX).stream()
                        .filter(Resource::external)
                        .map(Resource::spec));
        Map<String, String> familyById = new HashMap<>();
        ids.forEach((address, id) -> {
            families.computeIfAbsent(familyOf(address), any -> new TreeSet<>()).add(address);
            familyById.put(id, familyOf(address));
            for (String word : wordsOf(address).toList()) {
                familiesByWord.computeIfAbsent(word, any -> new TreeSet<>()).add(familyOf(address));
            }
        });
        lineage.map(spec -> LineageKind.key(spec).ends()).forEach(ends -> link(ends, familyById));
    }

    private void link(Ends ends, Map<String, String> familyById) {
        List<String> objects = ends.both().map(LikelyLineage::objectOf).toList();
        List<String> linked =
                objects.stream().map(familyById::get).filter(Objects::nonNull).toList();
        objects.forEach(
                id -> declared.computeIfAbsent(id, any -> new LinkedHashSet<>()).add(ends));
        linked.forEach(family ->
                linkedFamilies.computeIfAbsent(family, any -> new TreeSet<>()).addAll(linked));
    }

    private static Optional<String> idOf(Address address) {
        return switch (address.prefix()) {
            case Catalog.ANNOTATION -> Optional.of(address.path());
            case Catalog.TABLE, Catalog.ENTITY -> Optional.of(Ids.of(address));
            default -> Optional.empty();
        };
    }

    /** Someone else's table has an id that we know if it is crawled, or of a declared extended type. */
    private static Optional<String> externalId(Address address, Estate estate) {
        return !address.prefix().equals(Catalog.TABLE)
                ? idOf(address)
                : NativeIds.of(address, estate)
                        .or(() -> estate.find(Catalog.extendedTypeOf(address)).map(type -> Ids.of(address)));
    }

    /** The id of a column's table, and any other id as it is. */
    private static String objectOf(String id) {
        return id.matches("[^:]*-column:.*")
                ? id.substring(0, id.lastIndexOf(':')).replaceFirst("-column:", "-table:")
                : id;
    }

    private static String familyOf(Address address) {
        return DIGITS.matcher(address.toString()).replaceAll("#");
    }

    private static Stream<String> wordsOf(Address address) {
        String name = address.name().substring(address.name().lastIndexOf(':') + 1);
        return WORD.matcher(name.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group().replaceFirst("s$", ""));
    }

    /** How many known objects are not tried as the far end of this one. */
    public int untried(Address address) {
        return Math.max(0, ids.size() - (ids.containsKey(address) ? 1 : 0) - MOST_NEIGHBOURS);
    }

    /** The ends of declared lineage, and the object paired both ways with the likeliest others. */
    public List<Ends> around(Address address, int neighbours) {

        String id = Ids.of(address);
        Set<Ends> ends = new LinkedHashSet<>(declared.getOrDefault(id, Set.of()));
        List<Stream<Address>> members = likeliestFamilies(address).stream()
                .map(family -> members(family, address))
                .toList();
        for (Address other : byTurns(members, neighbours)) {
            String far = requireNonNull(ids.get(other));
            ends.addAll(List.of(new Ends(id, far), new Ends(far, id)));
        }
        return List.copyOf(ends);
    }

    /** By turns: those linked to its family, those with a word of its name, ends of any lineage, entities, and neighbours. */
    private List<String> likeliestFamilies(Address address) {
        String own = familyOf(address);
        Stream<String> namesakes = wordsOf(address)
                .map(word -> familiesByWord.getOrDefault(word, Set.of()))
                .sorted(Comparator.comparingInt(Set::size))
                .flatMap(found -> found.stream().limit(MOST_NEIGHBOURS));
        return byTurns(
                List.of(
                        linkedFamilies.getOrDefault(own, Set.of()).stream(),
                        namesakes,
                        linkedFamilies.keySet().stream(),
                        families.keySet().stream().takeWhile(family -> family.startsWith(Catalog.ENTITY)),
                        families.tailMap(own, true).keySet().stream(),
                        families.headMap(own, false).descendingKeySet().stream()),
                MOST_NEIGHBOURS + 1);
    }

    /** Starts at the member that is numbered like the object, as a shard's copy is. */
    private Stream<Address> members(String family, Address object) {
        NavigableSet<Address> all = requireNonNull(families.get(family));
        List<String> numbers =
                DIGITS.matcher(object.name()).results().map(MatchResult::group).toList();
        var twin = Address.parse(family.replace("#", numbers.isEmpty() ? "" : numbers.get(numbers.size() - 1)));
        return Stream.concat(all.tailSet(twin, true).stream(), all.headSet(twin, false).stream())
                .filter(other -> !other.equals(object));
    }

    /** Takes one item from each source in turn, without repeats. */
    private static <T> List<T> byTurns(List<Stream<T>> sources, int most) {
        Set<T> taken = new LinkedHashSet<>();
        Deque<Iterator<T>> open =
                new ArrayDeque<>(sources.stream().map(Stream::iterator).toList());
        while (taken.size() < most && !open.isEmpty()) {
            Iterator<T> source = open.remove();
            if (source.hasNext()) {
                taken.add(source.next());
                open.add(source);
            }
        }
        return List.copyOf(taken);
    }
}
