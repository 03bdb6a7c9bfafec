package dev.metaplan.dataworks.importing;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.edit.Revision;
import dev.metaplan.dataworks.edit.Tidying;
import dev.metaplan.dataworks.kind.table.TableShape;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.Keys;
import dev.metaplan.dataworks.spec.TableSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Brings a declared table in line with its source, which decides the columns with their order, types and keys. */
final class TableUpdate {
    private final Resource declared;
    private final SourceTable source;
    private final TeamValues team;
    private final TableSpec ours;
    private final List<ColumnSpec> theirs;

    TableUpdate(Resource declared, SourceTable source, TeamValues team) {
        this.declared = declared;
        this.source = source;
        this.team = team;
        this.ours = new TableSpec(declared.spec());
        this.theirs = new TableSpec(source.spec())
                .columns().stream()
                        .sorted(Comparator.comparingLong(
                                column -> column.position().isKnown()
                                        ? Long.parseLong(column.position().text())
                                        : 0))
                        .toList();
    }

    Revision revision(String environment) {
        Map<String, ColumnSpec> partners = partners();
        boolean numbered =
                !ours.columns().isEmpty() && ours.columns().stream().allMatch(column -> isTyped(column.position()));
        boolean marksPartitions = !isTyped(ours.partitionKeys())
                || ours.columns().stream()
                        .anyMatch(column -> column.partitionKey().isTrue());
        Map<String, String> formerNames = new HashMap<>();
        List<Mapping> columns = new ArrayList<>();
        for (ColumnSpec column : theirs) {
            String name = column.name().text();
            ColumnSpec old = partners.getOrDefault(name, new ColumnSpec(Mapping.empty()));
            if (partners.containsKey(name) && !old.name().text().equals(name)) {
                formerNames.put(name, old.name().text());
            }
            Mapping revised = column(old, column, marksPartitions);
            columns.add(
                    numbered || isTyped(old.position())
                            ? revised.with(ColumnSpec.POSITION, Scalar.of(columns.size() + 1L))
                            : revised);
        }
        if (numbered) {
            // The list's own order means nothing then, so it stays.
            Map<String, Integer> places = new HashMap<>();
            ours.columns().names().forEach(name -> places.putIfAbsent(name, places.size()));
            columns.sort(comparingInt(column -> places.getOrDefault(
                    formerNames.getOrDefault(column.text(Keys.NAME), column.text(Keys.NAME)), places.size())));
        }
        Mapping spec = withPartitionKeys(declared.spec().with(Keys.COLUMNS, Sequence.of(columns)))
                .with(
                        Keys.COMMENT,
                        team.comment(
                                declared.address(),
                                Keys.COMMENT,
                                declared.spec().get(Keys.COMMENT),
                                source.spec().get(Keys.COMMENT)));
        return new Revision(environment, declared.address(), renamed(spec), source.address(), formerNames);
    }

    /**
     * Where the file has both a column's name and a former one, it cannot tell whether it is from before the rename. It is from
     * after it if the source has both too, in the same order. Otherwise this says why the team must decide.
     */
    Optional<String> doubt() {
        List<String> declaredOrder =
                ours.columns().names().stream().map(TableUpdate::fold).toList();
        List<String> sourceOrder =
                theirs.stream().map(column -> fold(column.name().text())).toList();
        Map<String, ColumnSpec> partners = partners();
        for (Map.Entry<String, List<String>> renamed : new TreeMap<>(source.formerColumnNames()).entrySet()) {
            String name = fold(renamed.getKey());
            ColumnSpec taken = partners.get(renamed.getKey());
            for (String former :
                    taken != null && fold(taken.name().text()).equals(name) ? renamed.getValue() : List.<String>of()) {
                ColumnSpec other = ours.columns().namedInAnyCase(former);
                boolean settled = sourceOrder.contains(fold(former))
                        && (sourceOrder.indexOf(name) < sourceOrder.indexOf(fold(former)))
                                == (declaredOrder.indexOf(name) < declaredOrder.indexOf(fold(former)));
                if (other.isKnown() && !settled && !teamValues(other).equals(teamValues(requireNonNull(taken)))) {
                    return Optional.of(
                            "a script renames " + quote(former) + " to " + quote(renamed.getKey())
                                    + ", and the file describes both. Rename or remove those columns in the file as the script does, and import again");
                }
            }
        }
        return Optional.empty();
    }

    private static List<Node> teamValues(ColumnSpec column) {
        return List.of(column.node().get(Keys.COMMENT), column.customAttributes());
    }

    private static boolean isTyped(Node value) {
        return value.isKnown() && !Tidying.isDefault(value);
    }

    /** The declared column that each of the source's stands for. A former name counts only where the present one is not to be had. */
    private Map<String, ColumnSpec> partners() {
        Map<String, ColumnSpec> byName = new HashMap<>();
        ours.columns().forEach(column -> byName.putIfAbsent(fold(column.name().text()), column));
        Map<String, String> claims = new HashMap<>();
        Deque<String> without = new ArrayDeque<>();
        for (ColumnSpec column : theirs) {
            String name = column.name().text();
            if (!byName.containsKey(fold(name)) || claims.putIfAbsent(fold(name), name) != null) {
                without.add(name);
            }
        }
        Set<String> taken = new HashSet<>();
        while (!without.isEmpty()) {
            String name = without.pop();
            source.formerColumnNames().getOrDefault(name, List.of()).stream()
                    .map(TableUpdate::fold)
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

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private Mapping column(ColumnSpec old, ColumnSpec read, boolean marksPartitions) {
        String path = Keys.COLUMNS + "[" + old.name().or(read.name()).text() + "]." + Keys.COMMENT;
        Mapping column = old.asMapping()
                .with(Keys.NAME, read.name())
                .with(Keys.TYPE, read.type().or(old.type()))
                .with(
                        Keys.COMMENT,
                        team.comment(
                                declared.address(),
                                path,
                                old.node().get(Keys.COMMENT),
                                read.node().get(Keys.COMMENT)));
        for (String key : TableShape.KEY_FLAGS) {
            Node flag = read.node().get(key);
            boolean decides = key.equals(ColumnSpec.PARTITION_KEY) ? marksPartitions : source.knowsKeys();
            if (decides && !flag.isUnknown() && flag.isTrue() != column.get(key).isTrue()) {
                column = column.with(key, flag.isTrue() ? flag : Scalar.ABSENT);
            }
        }
        return column;
    }

    private Mapping withPartitionKeys(Mapping spec) {
        List<String> marked = theirs.stream()
                .filter(column -> column.partitionKey().isTrue())
                .map(column -> column.name().text())
                .toList();
        Node listed = new TableSpec(source.spec()).partitionKeys();
        List<String> keys = listed.items().isEmpty() ? marked : listed.texts();
        return isTyped(ours.partitionKeys()) || !keys.equals(marked)
                ? spec.with(
                        Keys.ATTRIBUTES,
                        ours.attributes().asMapping().with(TableSpec.PARTITION_KEYS, Sequence.ofTexts(keys)))
                : spec;
    }

    /** A table that is deployed must also say what it was, or the deploy would delete it. */
    private Mapping renamed(Mapping spec) {
        Address address = source.address();
        return address.equals(declared.address())
                ? spec
                : spec.with(Keys.NAME, address.name())
                        .with(TableSpec.DATABASE, address.scope())
                        .with(
                                Keys.RENAMED_FROM,
                                declared.external()
                                        ? Scalar.ABSENT
                                        : Scalar.of(declared.address().toString()));
    }
}
