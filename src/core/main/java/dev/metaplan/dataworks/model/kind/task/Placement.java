package dev.metaplan.dataworks.model.kind.task;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.sql.script.Warehouse;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds the tables that one task names, among the declared ones and those that other tasks create. Not thread-safe. */
final class Placement {
    private static final Estate.Grouping TABLES =
            new Estate.Grouping(Catalog.TABLE, table -> List.of(table.address().folded()));

    private static final Pattern POSITION = Pattern.compile("\\d{1,9}");

    final Estate estate;

    /** The ids of the tables that it looked for and that no file declares. */
    final Set<String> asked = new HashSet<>();

    private final Map<String, Stored.Layout> created;
    private final Map<List<Object>, Stored> found = new HashMap<>();

    Placement(Estate estate, Map<String, Stored.Layout> created) {
        this.estate = estate;
        this.created = created;
    }

    /** Of the Databases of one type. */
    Warehouse of(String type, Grammar grammar) {
        Function<TableName, Address> address = name -> Address.of(
                Catalog.TABLE, type, name.database().instance(), name.database().name(), name.name());
        return candidates -> found.computeIfAbsent(
                List.of(type, grammar.traits(), candidates),
                any -> find(candidates.stream().map(address).toList(), grammar));
    }

    /** Where case is known to matter, only the exact name counts. MySQL and StarRocks leave that to a setting. */
    Stored find(List<Address> candidates, Grammar grammar) {
        boolean exact = grammar.casing() == Grammar.Casing.LOWERED;
        for (Address address : candidates) {
            Optional<Resource> table = estate.find(address)
                    .or(() -> exact
                            ? Optional.empty()
                            : estate.where(TABLES, address.folded()).stream().findFirst());
            if (table.isPresent()) {
                return declared(table.get(), grammar);
            }
        }
        List<Address> spelt =
                candidates.stream().map(address -> spelling(address, exact)).toList();
        spelt.forEach(address -> asked.add(address.toString()));
        Address likeliest = spelt.stream()
                .filter(address -> created.containsKey(address.toString()))
                .findFirst()
                .or(() -> spelt.stream()
                        .filter(address ->
                                estate.find(Catalog.databaseOf(address)).isPresent())
                        .findFirst())
                .orElse(spelt.get(0));
        String id = likeliest.toString();
        return new Stored(id, label(likeliest), false, created.getOrDefault(id, Stored.Layout.UNKNOWN));
    }

    /** One for all the ways to write an undeclared table. */
    private Address spelling(Address table, boolean exact) {
        if (exact) {
            return table;
        }
        String database = Catalog.databaseOf(table).folded();
        String path = estate.where(Catalog.DATABASES_IN_ANY_CASE, database).stream()
                .findFirst()
                .map(known -> known.address().path())
                .orElse(Catalog.databaseOf(table).scope() + "/"
                        + table.segment(2).toLowerCase(Locale.ROOT));
        return Address.of(Catalog.TABLE, path, table.name().toLowerCase(Locale.ROOT));
    }

    private static String label(Address table) {
        return table.segment(2) + "." + table.name();
    }

    private static int position(ColumnSpec column) {
        String text = column.position().text();
        return POSITION.matcher(text).matches() ? Integer.parseInt(text) : 0;
    }

    private static Stored declared(Resource table, Grammar grammar) {
        var spec = new TableSpec(table.spec());
        List<ColumnSpec> columns = new ArrayList<>(spec.columns());
        if (columns.stream().anyMatch(column -> column.position().isKnown())) {
            columns.sort(Comparator.comparingInt(Placement::position));
        }
        List<String> partitions = spec.partitionKeys().isEmpty()
                ? spec.columns().namesWith(ColumnSpec.PARTITION_KEY)
                : spec.partitionKeys().texts();
        List<String> spelt = partitions.stream()
                .map(name -> spec.columns().namedInAnyCase(name).name().text())
                .toList();
        List<Stored.Column> typed = columns.stream()
                .map(column ->
                        new Stored.Column(column.name().text(), column.type().text()))
                .toList();
        // A mistake in a declaration must not be reported again in each task.
        boolean broken = typed.stream().anyMatch(column -> column.name().isEmpty());
        Stored.Layout layout = broken ? Stored.Layout.UNKNOWN : Stored.Layout.of(typed, spelt, grammar);
        String type = spec.attributes().text(TableSpec.TABLE_TYPE);
        return new Stored(
                table.address().toString(),
                label(table.address()),
                true,
                layout.asView(type.matches("(?i)(VIRTUAL_)?VIEW")));
    }
}
