package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/** The columns that have one of PostgreSQL's user-defined types, which follow it when it is renamed or dropped. */
record UserType(ServerState session, List<String> path) {

    void rename(Token name) {
        forEachColumn((table, column) -> {
            int start = column.type.lastIndexOf('.') + 1;
            int end = column.type.indexOf('[');
            column.type = column.type.substring(0, start) + name.source() + (end < 0 ? "" : column.type.substring(end));
            session.changed(table);
        });
    }

    void drop() {
        forEachColumn(session::remove);
    }

    private void forEachColumn(BiConsumer<Table, Column> action) {
        TableName type = session.scope.name(path);
        session.tables.all().forEach(table -> {
            for (Column column : List.copyOf(table.columns.all())) {
                if (hasType(column, type) && !session.withholds(table, true)) {
                    action.accept(table, column);
                }
            }
        });
    }

    private boolean hasType(Column column, TableName type) {
        return column.type.toLowerCase(Locale.ROOT).contains(type.name().toLowerCase(Locale.ROOT))
                && session.scope
                        .candidates(Tokens.of(column.type, session.grammar).path())
                        .contains(type);
    }
}
