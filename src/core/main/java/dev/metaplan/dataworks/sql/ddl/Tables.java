package dev.metaplan.dataworks.sql.ddl;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that exist at a point of the replay. */
final class Tables {
    /** Those in which a table was ever created. */
    final Set<DatabaseName> databases = new LinkedHashSet<>();

    private final Set<Table> all = new LinkedHashSet<>();
    /** By the name in lower case, as tables may differ in case alone. */
    private final Map<DatabaseName, Map<String, List<Table>>> byName = new HashMap<>();

    private final Map<TableName, Table> lastHolders = new HashMap<>();
    private final List<Table> trusted = new ArrayList<>();

    /** In the order of their creation. */
    Stream<Table> all() {
        return all.stream();
    }

    boolean has(Table table) {
        return all.contains(table);
    }

    List<Table> in(DatabaseName database) {
        return byName.getOrDefault(database, Map.of()).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    /** The one with this very name, or else one that differs in case, if that will do. */
    Optional<Table> find(TableName name, boolean anyCase) {
        List<Table> alike = byName.getOrDefault(name.database(), Map.of()).getOrDefault(key(name), List.of());
        return alike.stream()
                .filter(table -> table.name.equals(name))
                .findFirst()
                .or(() -> alike.stream().filter(table -> anyCase).findFirst());
    }

    void add(Table table) {
        all.add(table);
        trusted.add(table);
        index(table);
    }

    void remove(Table table) {
        if (all.remove(table)) {
            alike(table.name).remove(table);
        }
    }

    void rename(Table table, TableName name) {
        alike(table.name).remove(table);
        table.constraints.tableRenamed(table.name.name(), name.name());
        table.formerNames.add(table.name);
        table.formerNames.removeIf(name::equals);
        table.placedByDefault &= name.database().equals(table.name.database());
        table.name = name;
        index(table);
    }

    /** Those of its former names that another table has had since. */
    Set<TableName> takenSince(Table table) {
        return table.formerNames.stream()
                .filter(name -> !table.equals(lastHolders.get(name)))
                .collect(toSet());
    }

    /** For a statement that may be about any of them. */
    void doubtAll() {
        trusted.forEach(table -> table.doubtful = true);
        trusted.clear();
    }

    private void index(Table table) {
        alike(table.name).add(table);
        lastHolders.put(table.name, table);
        if (table.state == Table.State.READ || table.state == Table.State.OPAQUE) {
            databases.add(table.name.database());
        }
    }

    private List<Table> alike(TableName name) {
        return byName.computeIfAbsent(name.database(), database -> new HashMap<>())
                .computeIfAbsent(key(name), key -> new ArrayList<>(1));
    }

    private static String key(TableName name) {
        return name.name().toLowerCase(Locale.ROOT);
    }
}
