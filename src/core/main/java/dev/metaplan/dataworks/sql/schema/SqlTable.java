package dev.metaplan.dataworks.sql.schema;

import dev.metaplan.dataworks.text.finding.Position;

/**
 * A table as the last script leaves it.
 *
 * @param at the statement that created it
 * @param evidence about the columns that it lacks
 * @param doubtful a statement about it was not understood or may not run, so the definition may be wrong
 */
public record SqlTable(
        TableName name,
        SqlDefinition definition,
        Position at,
        Renames<TableName> renames,
        Evidence evidence,
        boolean doubtful) {

    SqlTable withRenamesOf(SqlTable other) {
        return new SqlTable(name, definition, at, other.renames, evidence, doubtful);
    }
}
