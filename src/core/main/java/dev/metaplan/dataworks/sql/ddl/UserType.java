package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/** The columns that have one of PostgreSQL's user-defined types, which follow it when it is renamed or dropped. */
final class UserType {
    private final ServerState session;
    private final TableName type;

    UserType(ServerState session, List<String> path) {
        this.session = session;
        this.type = session.scope.name(path);
    }

    void rename(Token name) {
        forEachColumn((table, column) -> {
            int start = column.type.lastIndexOf('.') + 1;
            int end = column.type.indexOf('[');
            column.type = column.type.substring(0, start) + name.source() + (end < 0 ? "" : column.type.substring(end));
            session.changed(table);
        });
    }

    void drop() {
        forEachColumn((table, column) -> {
            table.remove(column);
            session.gaps.removed(table, column);
            session.changed(table);
        });
    }

    private void forEachColumn(BiConsumer<Table, Column> action) {
        String name = type.name().toLowerCase(Locale.ROOT);
        session.tables
                .all()
                .forEach(table -> table.columns.all().stream()
                        .filter(column -> column.type.toLowerCase(Locale.ROOT).contains(name))
                        .filter(column -> session.scope
                                .candidates(
                                        Tokens.of(column.type, session.grammar).path())
                                .contains(type))
                        .toList()
                        .stream()
                        .filter(any -> !session.withholds(table, true))
                        .forEach(column -> action.accept(table, column)));
    }
}
