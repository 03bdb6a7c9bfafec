package dev.metaplan.dataworks.sql.schema;

import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A table as the last script leaves it.
 *
 * @param at the statement that created it
 * @param formerNames oldest first, without its present one. Another table may have taken one of them since
 * @param takenSince those of its former names that another table has had since
 * @param formerColumnNames for each renamed column, by its present name, oldest first. A column that was dropped
 *     and added again has none
 * @param reusedColumnNames those that more than one of its columns has had, in lower case
 * @param evidence about the columns that it lacks
 * @param doubtful a statement about it was not understood or may not run, so the definition may be wrong
 */
public record SqlTable(
        TableName name,
        SqlDefinition definition,
        Position at,
        List<TableName> formerNames,
        Set<TableName> takenSince,
        Map<String, List<String>> formerColumnNames,
        Set<String> reusedColumnNames,
        Evidence evidence,
        boolean doubtful) {
    public SqlTable {
        formerNames = List.copyOf(formerNames);
        takenSince = Set.copyOf(takenSince);
        reusedColumnNames = Set.copyOf(reusedColumnNames);
        formerColumnNames = Map.copyOf(formerColumnNames);
    }

    SqlTable withRenamesOf(SqlTable other) {
        return new SqlTable(
                name,
                definition,
                at,
                other.formerNames,
                other.takenSince,
                other.formerColumnNames,
                other.reusedColumnNames,
                evidence,
                doubtful);
    }
}
