package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.document.Mapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A table as the last script leaves it.
 *
 * @param script with {@code line}, where it was created
 * @param formerNames oldest first, without its present one. Another table may have taken one of them since
 * @param formerColumnNames for each renamed column, by its name in the spec, oldest first. A column that was dropped
 *     and added again has none
 * @param doubtful a statement about it was not understood, so the spec may be wrong
 */
public record SqlTable(
        TableName name,
        Mapping spec,
        Path script,
        int line,
        List<TableName> formerNames,
        Map<String, List<String>> formerColumnNames,
        boolean doubtful) {
    public SqlTable {
        formerNames = List.copyOf(formerNames);
        formerColumnNames = Map.copyOf(formerColumnNames);
    }
}
