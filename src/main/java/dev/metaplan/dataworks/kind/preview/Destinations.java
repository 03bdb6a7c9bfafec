package dev.metaplan.dataworks.kind.preview;

import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the declared tables that a job writes to. Names are matched in any case, as many destinations fold them. */
public final class Destinations {
    private final Estate estate;
    private final Map<String, Map<String, List<Resource>>> byDataSource = new HashMap<>();

    public Destinations(Estate estate) {
        this.estate = estate;
    }

    /** Several only where no rule names the schema, and more than one database has such a table. */
    public List<Resource> of(Landing landing, String dataSource) {
        Map<String, List<Resource>> tables = byDataSource.computeIfAbsent(dataSource, this::index);
        if (tables.isEmpty()) {
            return List.of();
        }
        String schema = landing.schema().isEmpty() ? landing.table().address().segment(2) : landing.schema();
        List<Resource> inSchema = tables.getOrDefault(key(schema, landing.name()), List.of());
        return inSchema.isEmpty() && landing.schema().isEmpty()
                ? tables.getOrDefault(key("", landing.name()), List.of())
                : inSchema;
    }

    private Map<String, List<Resource>> index(String dataSource) {
        Map<String, List<Resource>> tables = new HashMap<>();
        for (Resource database : estate.where(Selection.BY_DATA_SOURCE, dataSource)) {
            for (Resource table :
                    estate.within(Catalog.TABLE, database.address().path())) {
                for (String schema : List.of("", database.address().name())) {
                    tables.computeIfAbsent(key(schema, table.address().name()), any -> new ArrayList<>(1))
                            .add(table);
                }
            }
        }
        return tables;
    }

    private static String key(String schema, String table) {
        return (schema + "/" + table).toLowerCase(Locale.ROOT);
    }
}
