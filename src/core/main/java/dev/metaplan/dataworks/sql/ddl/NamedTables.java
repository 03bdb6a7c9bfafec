package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.ddl.Table.State;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.List;
import java.util.Optional;

/** Puts in doubt the tables that a statement names, when nothing more of it was understood. */
public final class NamedTables {
    private static final Phrases BEFORE_A_NAME = new Phrases("if not exists, if exists, only");

    private NamedTables() {}

    /** Gives the first of them. */
    public static Optional<String> doubt(ServerState session, Tokens statement) {
        Optional<String> first = Optional.empty();
        boolean comment = statement.sees("comment");
        boolean creating = false;
        while (!statement.atEnd()) {
            Token word = statement.take();
            creating = word.is("create") || (creating && !word.is("("));
            boolean column = comment && word.is("column");
            if (column || word.is("table")) {
                statement.acceptAll(BEFORE_A_NAME);
                Optional<String> name = doubtNext(session, statement, column, creating);
                first = first.or(() -> name);
            }
        }
        return first;
    }

    private static Optional<String> doubtNext(ServerState session, Tokens statement, boolean column, boolean creating) {
        try {
            List<String> written = statement.path();
            List<String> path = column && written.size() > 1 ? written.subList(0, written.size() - 1) : written;
            TableName name = session.scope.name(path);
            session.find(path, !creating).ifPresentOrElse(table -> table.doubtful = true, () -> {
                if (!Variables.areIn(name.name())) {
                    session.create(session.newTable(name, creating ? State.OPAQUE : State.PRESUMED));
                }
            });
            return Optional.of(name.name());
        } catch (Unreadable e) {
            return Optional.empty();
        }
    }
}
