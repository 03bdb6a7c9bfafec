package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.ddl.Table.State;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlDefinition;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs the statements that create a table or a view. */
public record Creates(ServerState session) {
    private static final Phrases MODIFIERS = new Phrases("""
            or replace, or alter, or refresh, external, temporary, temp, transactional, managed, global, local, private,
            unlogged, foreign, dynamic, streaming, live, sharded, duplicated, immutable, blockchain, materialized,
            recursive, force, no force, noforce, editionable, noneditionable, editioning, lazy""");
    private static final Phrases MYSQL_VIEWS = new Phrases("algorithm, definer, sql security");

    private static final Set<String> TABLE = Set.of("TABLE");

    /** Takes the words between CREATE and the sort of object. */
    public static Tokens modifiers(Tokens statement) {
        Tokens start = statement.copy();
        statement.acceptAll(MODIFIERS);
        return statement.since(start);
    }

    public static boolean acceptView(Tokens statement) {
        return statement.sees(MYSQL_VIEWS) ? statement.seek("view") : statement.accept("view");
    }

    /** Takes what follows CREATE. */
    public void run(Tokens statement) {
        Tokens start = statement.copy();
        Tokens modifiers = modifiers(statement);
        if (statement.accept("table")) {
            table(statement, modifiers);
            return;
        }
        session.mention(start);
        if (acceptView(statement)) {
            view(statement, modifiers);
        } else if (statement.accept("unique", "index") && session.has(Trait.POSTGRES_KEYS)) {
            uniqueIndex(statement);
        } else if (statement.peek(1).is("table")
                || (statement.peek(2).is("(")
                        && Wording.nearest(statement.peek().text(), TABLE).isPresent())) {
            throw statement.unexpected("TABLE");
        } else if (statement.accept("database") || statement.accept("schema")) {
            statement.accept("if", "not", "exists");
            new Changes(session).describeDatabase(statement);
        }
    }

    /** These take the place of CREATE in Spark and ClickHouse. Without a definition, ATTACH brings back a table that exists. */
    public void attachOrReplace(Tokens statement) {
        Tokens verb = statement.until("table");
        if (verb.sees("replace") || statement.has("(")) {
            table(statement, verb);
        }
    }

    private void table(Tokens statement, Tokens modifiers) {
        boolean optional = statement.accept("if", "not", "exists") || session.isGuarded();
        List<String> path = statement.path();
        TableName name = session.scope.name(path);
        boolean temporary = isTemporary(modifiers)
                || name.name().startsWith("#")
                || path.get(0).equals("pg_temp");
        if (temporary && !session.has(Trait.LASTING_TEMPORARIES)) {
            session.create(session.newTable(name, State.TEMPORARY));
            return;
        }
        Table table = session.newTable(name, State.READ);
        table.external = modifiers.has("external") || modifiers.has("foreign");
        table.placedByDefault = path.size() == 1 && session.scope.isDefault();
        boolean replaces = modifiers.has("replace");
        try {
            statement.requireDecoded();
            skipCluster(statement);
            TableDefinition.read(statement, session, table);
        } catch (Unreadable e) {
            table.state = State.OPAQUE;
            session.holderOf(name)
                    .filter(old -> !replaces)
                    .ifPresentOrElse(old -> old.doubtful = true, () -> session.create(table));
            throw e;
        }
        session.scope.noteLostPart(path);
        place(table, replaces, optional || temporary);
    }

    /** Oracle's global temporary tables are part of the schema, and only their rows pass. */
    private boolean isTemporary(Tokens modifiers) {
        return (modifiers.has("temporary") || modifiers.has("temp"))
                && !(session.has(Trait.SQL_PLUS) && modifiers.has("global"));
    }

    static void skipCluster(Tokens statement) {
        if (statement.grammar().has(Trait.MERGE_TREES)) {
            if (statement.accept("uuid")) {
                statement.take();
            }
            if (statement.accept("on", "cluster")) {
                statement.take();
            }
        }
    }

    /** SELECT INTO, and the like. */
    public void fromQuery(List<String> path, boolean temporary, Tokens query) {
        TableName name = session.scope.name(path);
        Table table = session.newTable(name, temporary || name.name().startsWith("#") ? State.TEMPORARY : State.OPAQUE);
        if (table.state == State.TEMPORARY) {
            session.create(table);
            return;
        } else if (Selects.read(query, List.of(), session, table)) {
            table.state = State.READ;
        } else {
            session.leaveOut(table, TableDefinition.FROM_A_QUERY);
        }
        place(table, false, true);
    }

    /** MaxCompute's CLONE TABLE. */
    public void copy(Tokens statement) {
        statement.expect("table");
        List<String> source = statement.path();
        if (!statement.seek("to")) {
            throw statement.unexpected("TO");
        }
        Table table = session.newTable(session.scope.name(statement.path()), State.READ);
        var copies = new Copies(session, table);
        copies.copyAll(copies.source(source));
        place(table, false, true);
    }

    private void place(Table table, boolean replaces, boolean optional) {
        Table old = session.holderOf(table.name).orElse(null);
        if (old == null || replaces || old.state == State.FADED || old.state == State.PRESUMED) {
            table.doubtful |= old != null && !replaces && (old.state == State.PRESUMED || (optional && old.undecided));
            if (!table.derived) {
                session.gaps.defined(table, optional);
            }
            if (table.isRead() && table.hasVariableName()) {
                session.note(table, "Left out " + table + ": its name holds a variable.");
            }
            if (old != null && session.mayComeLater(old) && !old.definition().equals(table.definition())) {
                session.doubt(
                        table,
                        "Cannot tell which definition of " + table + " holds: no version puts this script after "
                                + old.origin() + ".");
            }
            session.create(table);
        } else if (!optional && !table.hasVariableName()) {
            old.doubtful = true;
            session.problem(
                    Rule.DUPLICATE_ADDRESS,
                    "Left out a second table " + table + ". The first is in " + old.origin()
                            + "; rename one, or import it into another instance.");
        } else if (old.isRead() && table.isRead() && !old.definition().equals(table.definition())) {
            session.note(
                    old,
                    "Skipped another definition of " + table + ": the table from " + old.origin() + " exists already.");
        }
    }

    void view(Tokens statement, Tokens modifiers) {
        boolean optional = statement.accept("if", "not", "exists");
        if (isTemporary(modifiers) || statement.sees("log", "on")) {
            return;
        }
        Table view = session.newTable(session.scope.name(statement.path()), State.VIEW);
        Optional<Table> old = session.holderOf(view.name);
        if (old.isEmpty() || !(old.get().isRead() || (old.get().state == State.VIEW && optional))) {
            if (!readView(statement, view)) {
                session.note(view, "Left out the view " + view + ": the scripts do not tell its columns.");
            }
            session.create(view);
        }
    }

    /** A view whose definition is not understood is no error, as it holds no data of its own. */
    private boolean readView(Tokens statement, Table view) {
        try {
            List<Tokens> listed = statement.optionalList();
            List<Word> names =
                    listed.stream().map(item -> new Cursor(item).word()).toList();
            Tokens options = statement.until("as");
            if (!statement.isDecoded() || !options.isDecoded() || !Selects.read(statement, names, session, view)) {
                return false;
            }
            view.comment = options.seek("comment") ? options.string() : "";
            for (int i = 0; i < listed.size(); i++) {
                if (listed.get(i).seek("comment")) {
                    view.columns.get(names.get(i).text()).comment =
                            listed.get(i).string();
                }
            }
            return true;
        } catch (Unreadable e) {
            view.doubtful = true;
            return false;
        }
    }

    /** PostgreSQL can make a primary key of it later. */
    private void uniqueIndex(Tokens statement) {
        statement.accept("concurrently");
        statement.accept("if", "not", "exists");
        if (!statement.sees("on")) {
            String name = statement.name();
            statement.expect("on");
            statement.accept("only");
            Optional<Table> table = session.find(statement.path(), true);
            if (statement.accept("using")) {
                statement.take();
            }
            var index = KeyDefinition.over(KeyDefinition.Sort.UNIQUE, name, KeyDefinition.plainColumns(statement));
            table.ifPresent(found -> {
                found.constraints.named(name).ifPresent(found.constraints::remove);
                found.add(index, null);
            });
        }
    }

    /** Reads what follows the name in a CREATE TABLE by itself. Empty if it does not list its columns. */
    public static Optional<SqlDefinition> definition(Tokens statement) {
        var name = new TableName(new DatabaseName("", ""), "");
        var session = new ServerState(statement.grammar(), name.database());
        Table table = session.newTable(name, State.READ);
        TableDefinition.read(statement, session, table);
        return table.isRead() ? Optional.of(table.definition()) : Optional.empty();
    }
}
