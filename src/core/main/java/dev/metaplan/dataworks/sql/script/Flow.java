package dev.metaplan.dataworks.sql.script;

import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.Map;

/**
 * One column's bearing on another.
 *
 * @param table the id of what is written; empty if the column is only read
 * @param column empty for the whole table
 */
public record Flow(Provenance from, String table, String column, Position at) {
    /** The same between tables of other ids, where these have one. */
    Flow between(Map<String, String> ids) {
        String start = ids.getOrDefault(from.table(), from.table());
        var origin = new Provenance(start, from.column(), from.how(), from.masks());
        return new Flow(origin, ids.getOrDefault(table, table), column, at);
    }
}
