package dev.metaplan.dataworks.sql.ddl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A column during the replay. It stays the same object when it is renamed, so keys can hold on to it. */
final class Column {
    final List<String> formerNames = new ArrayList<>();
    String name;
    String type;
    String comment;
    /** It was defined in PARTITIONED BY, so it stays behind the columns that are added. */
    boolean trailing;

    Column(String name, String type, String comment) {
        this.name = name;
        this.type = type;
        this.comment = comment;
    }

    static List<String> names(Collection<Column> columns) {
        return columns.stream().map(column -> column.name).toList();
    }
}
