package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.Evidence;
import dev.metaplan.dataworks.sql.schema.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gathers the {@link Evidence} during a replay. Each gap voids all that was gathered before it. */
final class EvidenceLog {
    private String last = "";
    /** The names of tables by their database, and those of columns by their table. */
    private Map<Object, Set<String>> removed = new HashMap<>();

    private Set<Table> definedSince = new HashSet<>();
    private final Map<DatabaseName, String> missingStarts = new HashMap<>();

    void add(String cause) {
        last = cause;
        removed = new HashMap<>();
        definedSince = new HashSet<>();
    }

    /** A gap before the first script, which hides only the tables that no script names. */
    void lacksStart(DatabaseName database, String cause) {
        missingStarts.putIfAbsent(database, cause);
    }

    void removed(TableName table) {
        removed(table.database(), table.name());
    }

    void removed(Table table, Column column) {
        removed(table, column.name);
    }

    private void removed(Object owner, String name) {
        removed.computeIfAbsent(owner, any -> new HashSet<>()).add(name.toLowerCase(Locale.ROOT));
    }

    /** A table that is made from nothing has no column that an earlier gap could hide. */
    void defined(Table table, boolean unlessItExists) {
        Set<String> dropped = removed.getOrDefault(table.name.database(), Set.of());
        if (!unlessItExists || dropped.contains(table.name.name().toLowerCase(Locale.ROOT))) {
            definedSince.add(table);
        }
    }

    Evidence ofColumns(Table table) {
        return definedSince.contains(table) ? Evidence.WHOLE : of(table, last);
    }

    Evidence ofTables(DatabaseName database) {
        return of(database, last.isEmpty() ? missingStarts.getOrDefault(database, "") : last);
    }

    private Evidence of(Object owner, String gap) {
        return gap.isEmpty() ? Evidence.WHOLE : new Evidence(gap, removed.getOrDefault(owner, Set.of()));
    }
}
