package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.ddl.Alteration.ChangeColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.DropKey;
import dev.metaplan.dataworks.sql.ddl.Alteration.Edit;
import dev.metaplan.dataworks.sql.ddl.Table.State;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs ALTER, DROP, RENAME and COMMENT ON. Each method takes what follows the verb. */
public record Changes(ServerState session) {
    private static final Phrases TABLE = new Phrases(
            "table, tables, foreign table, external table, dynamic table, materialized table, ignore table, online table");
    private static final Phrases VIEW = new Phrases("view, materialized view");

    public void alter(Tokens statement) {
        if (statement.accept(TABLE)) {
            alterTable(statement);
        } else if (statement.sees("view") && statement.has("as") && !statement.has("set")) {
            statement.take();
            new Creates(session).view(statement, new Tokens(List.of(), session.grammar));
        } else if (statement.sees(VIEW) && statement.has("rename")) {
            statement.accept(VIEW);
            alterTable(statement);
        } else if (statement.accept("session") && statement.seek("current_schema", "=")) {
            session.scope.use(List.of(statement.name()));
        } else if (statement.accept("type") && statement.has("rename", "to")) {
            List<String> type = statement.path();
            statement.seek("rename", "to");
            new UserType(session, type).rename(statement.take());
        } else if (statement.accept("index") && statement.has("rename", "to")) {
            statement.accept("if", "exists");
            List<String> index = statement.path();
            statement.seek("rename", "to");
            session.keys.rename(index.get(index.size() - 1), statement.name());
        } else if (statement.sees("schema") || statement.sees("database")) {
            alterDatabase(statement.take().is("schema"), statement);
        }
    }

    private void alterTable(Tokens statement) {
        boolean optional = statement.accept("if", "exists");
        if (session.has(Trait.POSTGRES_KEYS) && statement.sees("all", "in")) {
            return;
        } else if (session.has(Trait.POSTGRES_KEYS)) {
            statement.accept("only");
        }
        List<String> path = statement.path();
        statement.accept("*");
        Creates.skipCluster(statement);
        List<Alteration> actions = AlterReader.read(statement, session);
        if (!actions.isEmpty()) {
            statement.requireDecoded();
            // A dump that cleans up first drops the keys of tables that it has not created yet.
            boolean needless = optional || actions.stream().allMatch(DropKey.class::isInstance);
            Optional<Table> table = needless ? session.find(path, true) : Optional.of(session.findOrPresume(path));
            table.ifPresent(found -> Altering.apply(session, found, actions));
        }
    }

    private void alterDatabase(boolean schema, Tokens statement) {
        if (statement.has("transfer")) {
            DatabaseName target = session.scope.database(statement.path());
            statement.expect("transfer");
            statement.accept("object", ":", ":");
            session.find(statement.path(), true).ifPresent(table -> session.move(table, target));
        } else if (statement.has("comment") && !statement.has("rename")) {
            describeDatabase(statement);
        } else if (statement.has("rename") || statement.has("modify", "name")) {
            List<String> from = statement.path();
            if (statement.accept("rename", "to")
                    || statement.accept("rename")
                    || statement.accept("modify", "name", "=")) {
                renameDatabase(schema, from, statement.path());
            }
        }
    }

    /** Takes a name, and the options after it. Only where a Database stands for what is named is there a place for the comment. */
    void describeDatabase(Tokens statement) {
        if (!session.grammar.hasSchemas()
                && !session.has(Trait.PROJECTS)
                && !statement.sees("comment")
                && statement.has("comment")) {
            statement.requireDecoded();
            List<String> path = statement.path();
            statement.seek("comment");
            session.describe(session.scope.database(path), statement.string());
        }
    }

    private void renameDatabase(boolean schema, List<String> from, List<String> to) {
        for (Table table : tablesIn(schema, from)) {
            String name = table.name.database().name();
            session.move(
                    table,
                    schema || !session.grammar.hasSchemas()
                            ? session.scope.database(to)
                            : new DatabaseName(session.scope.instance(to.get(0)), name));
        }
    }

    private List<Table> tablesIn(boolean schema, List<String> path) {
        if (schema || !session.grammar.hasSchemas()) {
            return session.tables.in(session.scope.database(path));
        }
        String instance = session.scope.instance(path.get(0));
        return session.tables
                .all()
                .filter(table -> table.name.database().instance().equals(instance))
                .toList();
    }

    public void drop(Tokens statement) {
        boolean cascade = statement.has("cascade");
        if (statement.accept("temporary", "table")) {
            dropTables(statement, table -> table.state == State.TEMPORARY || session.has(Trait.CATALOGS), false);
        } else if (statement.accept(TABLE)) {
            dropTables(statement, table -> table.state != State.VIEW || session.has(Trait.MERGE_TREES), true);
        } else if (statement.accept(VIEW) && !statement.sees("log", "on")) {
            dropTables(statement, table -> !table.isRead(), false);
        } else if (statement.sees("database") || statement.sees("schema") || (statement.sees("user") && cascade)) {
            boolean schema = !statement.take().is("database");
            statement.accept("if", "exists");
            boolean inProject = schema && session.has(Trait.PROJECTS);
            for (Tokens item : inProject || statement.sees("link") ? List.<Tokens>of() : statement.items()) {
                List<String> path = item.path();
                if (path.stream().noneMatch(Variables::areIn)) {
                    tablesIn(schema, path).forEach(table -> session.drop(table, true));
                }
            }
        } else if (statement.accept("index")
                && statement.peek().text().equalsIgnoreCase("primary")
                && statement.seek("on")) {
            change(statement.path(), DropKey.PRIMARY);
        } else if (cascade && (statement.accept("type") || statement.accept("domain"))) {
            statement.accept("if", "exists");
            statement.items().forEach(type -> new UserType(session, type.path()).drop());
        }
    }

    private void dropTables(Tokens statement, Predicate<Table> fits, boolean lasting) {
        boolean cascade = statement.has("cascade");
        boolean optional = statement.accept("if", "exists");
        for (Tokens item : statement.items()) {
            List<String> path = item.path();
            Optional<Table> table = session.find(path, !optional);
            table.filter(fits).ifPresent(found -> session.drop(found, cascade));
            if (table.isEmpty() && lasting) {
                session.dropUnknown(path);
            }
            if (table.isEmpty()
                    && path.get(path.size() - 1).contains(Variables.GAP)
                    && session.doubtFitting(session.scope.name(path))) {
                session.note("Cannot tell which table this statement drops: the name is known only when it runs.");
            }
        }
    }

    public void rename(Tokens statement) {
        boolean database = statement.accept("database");
        if (database || statement.accept(TABLE) || session.has(Trait.SQL_PLUS)) {
            boolean optional = statement.accept("if", "exists") || session.isGuarded() || session.has(Trait.SQL_PLUS);
            for (Tokens item : statement.items()) {
                List<String> from = item.path();
                item.expect("to");
                List<String> to = item.path();
                if (database) {
                    renameDatabase(false, from, to);
                } else if (!optional || session.find(from, true).isPresent()) {
                    session.rename(session.findOrPresume(from), session.scope.name(to));
                }
            }
        }
    }

    /** ClickHouse's EXCHANGE TABLES. */
    public void exchange(Tokens statement) {
        if (statement.accept(TABLE)) {
            Table one = session.findOrPresume(statement.path());
            statement.expect("and");
            session.swap(one, session.findOrPresume(statement.path()));
        }
    }

    public void comment(Tokens statement) {
        statement.expect("on");
        boolean column = statement.accept("column");
        boolean database = !column
                && (statement.accept("schema") || (!session.grammar.hasSchemas() && statement.accept("database")));
        if (column || database || statement.accept(TABLE) || statement.accept(VIEW)) {
            statement.requireDecoded();
            List<String> path = statement.path();
            statement.expect("is");
            String text = statement.accept("null") ? "" : statement.string();
            statement.expectEnd();
            if (database) {
                session.describe(session.scope.database(path), text);
                return;
            } else if (column && path.size() < 2) {
                throw new Unreadable("it names no table");
            }
            describe(column ? path.subList(0, path.size() - 1) : path, column ? path.get(path.size() - 1) : "", text);
        }
    }

    /** The column is empty for the table's own comment. */
    void describe(List<String> table, String column, String text) {
        Alteration own = new Edit(found -> found.comment = text);
        change(table, column.isEmpty() ? own : ChangeColumn.commenting(column, text, false));
    }

    void change(List<String> table, Alteration action) {
        Altering.apply(session, session.findOrPresume(table), List.of(action));
    }
}
