package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.schema.Evidence;
import dev.metaplan.dataworks.sql.schema.Renames;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Says which declared column each of a source's columns stands for, and whether that is certain. */
final class RenamePairs {
    private final Items<ColumnSpec> ours;
    private final List<String> theirs;
    private final Renames<Address> history;
    private final Evidence evidence;
    private final Map<String, ColumnSpec> bySourceName;

    RenamePairs(Resource declared, SourceTable source) {
        this.ours = new TableSpec(declared.spec()).columns();
        this.theirs = new TableSpec(source.spec()).columns().names();
        this.history = source.history();
        this.evidence = source.evidence();
        this.bySourceName = match();
    }

    /** Empty for a column that is new. */
    ColumnSpec of(String name) {
        return bySourceName.getOrDefault(name, new ColumnSpec(Mapping.empty()));
    }

    /**
     * What the team wrote about it. A new column that takes the name of a renamed one gets a copy of that one's values, as it
     * usually takes its data too.
     */
    Mapping written(String name) {
        return bySourceName.containsKey(name)
                ? of(name).asMapping()
                : ours.namedInAnyCase(name)
                        .asMapping()
                        .filter(entry ->
                                entry.key().equals(Keys.COMMENT) || entry.key().equals(Keys.CUSTOM_ATTRIBUTES));
    }

    /** The declared names of the renamed columns, by their names in the source. */
    Map<String, String> formerNames() {
        return bySourceName.entrySet().stream()
                .filter(pair -> !pair.getKey().equals(pair.getValue().name().text()))
                .collect(toMap(Map.Entry::getKey, pair -> pair.getValue().name().text()));
    }

    /** How many columns only one of the two has. */
    int distance() {
        return ours.names().size() + theirs.size() - 2 * bySourceName.size();
    }

    /** A former name counts only where the present one is not to be had. */
    private Map<String, ColumnSpec> match() {
        Map<String, ColumnSpec> byName = new HashMap<>();
        ours.forEach(column -> byName.putIfAbsent(fold(column.name().text()), column));
        Map<String, String> claims = new HashMap<>();
        Deque<String> without = new ArrayDeque<>();
        for (String name : theirs) {
            if (!byName.containsKey(fold(name)) || claims.putIfAbsent(fold(name), name) != null) {
                without.add(name);
            }
        }
        Set<String> taken = new HashSet<>();
        while (!without.isEmpty()) {
            String name = without.pop();
            history.formerColumnNames().getOrDefault(name, List.of()).stream()
                    .map(RenamePairs::fold)
                    .filter(former -> byName.containsKey(former) && !taken.contains(former))
                    .reduce((older, newer) -> newer)
                    .ifPresent(former -> {
                        taken.add(former);
                        Optional.ofNullable(claims.put(former, name)).ifPresent(without::add);
                    });
        }
        return claims.entrySet().stream()
                .collect(toMap(Map.Entry::getValue, claim -> requireNonNull(byName.get(claim.getKey()))));
    }

    /** Why the team must decide about this table, as the end of a message. */
    Optional<String> doubt() {
        return unproven().or(this::ambiguous);
    }

    private Optional<String> unproven() {
        Set<String> present = theirs.stream().map(RenamePairs::fold).collect(toSet());
        return ours.names().stream()
                .filter(name -> !present.contains(fold(name)))
                .flatMap(name -> evidence.doubtAbout(name).stream()
                        .map(gap -> "the scripts lack its column " + quote(name) + ", and were not read in full. " + gap
                                + " If the column is gone or renamed, edit the file by hand."))
                .findFirst();
    }

    /**
     * Where the file has both a column's name and a former one, it may be from before the rename. It is from after it if the
     * source has both too, in the same order; or if only this column has had the name, and another took the former one.
     */
    private Optional<String> ambiguous() {
        List<String> declaredOrder =
                ours.names().stream().map(RenamePairs::fold).toList();
        List<String> sourceOrder = theirs.stream().map(RenamePairs::fold).toList();
        Set<String> reused = history.reusedColumnNames();
        for (Map.Entry<String, List<String>> renamed : new TreeMap<>(history.formerColumnNames()).entrySet()) {
            String name = fold(renamed.getKey());
            ColumnSpec taken = of(renamed.getKey());
            for (String former : fold(taken.name().text()).equals(name) ? renamed.getValue() : List.<String>of()) {
                ColumnSpec other = ours.namedInAnyCase(former);
                boolean settled = (!reused.contains(name) && reused.contains(fold(former)))
                        || (sourceOrder.contains(fold(former))
                                && (sourceOrder.indexOf(name) < sourceOrder.indexOf(fold(former)))
                                        == (declaredOrder.indexOf(name) < declaredOrder.indexOf(fold(former))));
                if (other.isKnown() && !settled && !teamValues(other).equals(teamValues(taken))) {
                    return Optional.of(
                            "a script renames " + quote(former) + " to " + quote(renamed.getKey())
                                    + ", and the file describes both. Rename or remove those columns in the file as the script does, and import again.");
                }
            }
        }
        return Optional.empty();
    }

    private static List<Node> teamValues(ColumnSpec column) {
        return List.of(column.node().get(Keys.COMMENT), column.customAttributes());
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
