package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.sql.Grammar.Casing;
import dev.metaplan.dataworks.sql.Table.State;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a statement sees of the server: it finds, creates, renames and drops tables here. */
final class Session {
    private static final String CONDITIONAL = " depends on a condition that only the server can decide";

    final Grammar grammar;
    final Outcome outcome = new Outcome();
    final Tables tables = outcome.tables;
    final Constraints.Directory keys = new Constraints.Directory();
    final Scope scope;
    private final Map<String, Table> temporaries = new HashMap<>();
    private final Set<Table> uncommitted = new LinkedHashSet<>();
    private final List<Table> inSessionCatalog = new ArrayList<>();
    private final Set<Table> assumed = new HashSet<>();
    private boolean inFirstCatalog;
    private boolean inTransaction;
    private Path script = Path.of("");
    private int line;
    private boolean certain = true;
    private boolean guarded;

    Session(Grammar grammar, DatabaseName defaults) {
        this.grammar = grammar;
        this.scope = new Scope(grammar, defaults, this::note);
    }

    void open(Path file) {
        script = file;
        scope.reset();
        temporaries.clear();
        inSessionCatalog.clear();
        inFirstCatalog = grammar.has(Grammar.Trait.SESSION_CATALOG);
        transaction(false);
    }

    /** Moves to a statement. A guarded one is in a block that tests for what exists, or that catches errors. */
    void at(int number, Truth runs, boolean isGuarded) {
        line = number;
        certain = runs == Truth.YES;
        guarded = isGuarded || !certain;
    }

    /** Whether to take the statement as if it said IF EXISTS or IF NOT EXISTS. */
    boolean isGuarded() {
        return guarded;
    }

    void note(String text) {
        outcome.note(script + ":" + line + " " + text, () -> true);
    }

    /** It is said only if the table is still there in the end. */
    void note(Table table, String text) {
        State state = table.state;
        outcome.note(
                script + ":" + line + " " + text,
                () -> tables.has(table) || (state == State.PRESUMED && table.doubtful));
    }

    void doubt(Table table, String text) {
        table.doubtful = true;
        note(table, text);
    }

    void problem(String text) {
        outcome.problem(script + ":" + line + " " + text);
    }

    Table newTable(TableName name, State state) {
        return new Table(name, state, script, line, grammar, keys);
    }

    /** MySQL ignores case on some systems, so a table that must exist is also looked for in another case. */
    Optional<Table> find(List<String> path, boolean mustExist) {
        Table temporary = temporaries.get(last(path));
        boolean anyCase = grammar.casing() == Casing.IGNORED || (mustExist && grammar.casing() == Casing.MATTERS);
        return temporary != null && (path.size() == 1 || temporary.name.equals(scope.name(path)))
                ? Optional.of(temporary)
                : scope.candidates(path).stream()
                        .flatMap(name -> tables.find(name, anyCase).stream())
                        .filter(table -> path.size() == 1
                                || table.placedByDefault
                                || table.name.database().equals(scope.name(path).database()))
                        .findFirst();
    }

    /** A table that is changed exists, even if no script has created it. */
    Table findOrPresume(List<String> path) {
        return find(path, true).orElseGet(() -> {
            Table table = newTable(scope.name(path), State.PRESUMED);
            if (Scope.isVariable(table.name.name())) {
                tables.doubtAll();
                throw new Unreadable("the table's name holds a variable");
            }
            tables.add(table);
            note(
                    table,
                    "Left out the changes to " + quote(table.name.name()) + ": no script before this one creates it.");
            return table;
        });
    }

    Optional<Table> holderOf(TableName name) {
        return tables.find(name, grammar.casing() == Casing.IGNORED);
    }

    /** Adds a table, in the place of any that has its name. */
    void create(Table table) {
        if (table.state == State.TEMPORARY) {
            temporaries.put(last(List.of(table.name.name())), table);
            return;
        }
        holderOf(table.name).ifPresent(tables::remove);
        tables.add(table);
        changed(table);
        if (inFirstCatalog) {
            inSessionCatalog.add(table);
        }
    }

    /** Records a change that loses nothing. Under a condition it is taken to happen, as most conditions only ask whether it has. */
    void changed(Table table) {
        if (inTransaction) {
            uncommitted.add(table);
        }
        if (!certain && table.isRead() && assumed.add(table)) {
            note(
                    table,
                    "Assumed that this statement on " + quote(table.name.name()) + " runs, and others like it: it"
                            + CONDITIONAL + ".");
        }
    }

    /** Records that a name is gone from a table. */
    void lost(Table table) {
        if (certain) {
            changed(table);
        } else {
            doubt(table, quote(table.name.name()) + " may be wrong: this change" + CONDITIONAL + ".");
        }
    }

    void drop(Table table, boolean cascade) {
        if (table.state == State.TEMPORARY) {
            temporaries.values().remove(table);
        } else if (!certain) {
            table.state = State.FADED;
            note(table, "Left out " + quote(table.name.name()) + ": whether it is dropped" + CONDITIONAL + ".");
        } else if (tables.has(table)) {
            tables.remove(table);
            table.doubtful = false;
            changed(table);
            table.constraints.removeReferences(targets -> cascade);
            table.children.stream()
                    .filter(child -> child.isPartition() || cascade)
                    .forEach(child -> drop(child, cascade));
        }
    }

    void rename(Table table, TableName name) {
        Optional<Table> holder = holderOf(name).filter(other -> !other.equals(table));
        if (table.state == State.TEMPORARY) {
            drop(table, false);
            create(newTable(name, State.TEMPORARY));
        } else if (holder.filter(other -> other.state != State.FADED).isPresent()) {
            holder.get().doubtful = true;
            throw new Unreadable("there is a table called " + quote(name.name()) + " already");
        } else {
            holder.ifPresent(tables::remove);
            tables.rename(table, name);
            lost(table);
        }
    }

    void swap(Table one, Table other) {
        TableName name = one.name;
        tables.rename(one, other.name);
        tables.rename(other, name);
        lost(one);
        lost(other);
    }

    /** Flink starts in a catalog that lasts for one session. A script that moves on to another only reads from those tables. */
    void leaveSessionCatalog() {
        for (Table table : inSessionCatalog) {
            table.state = State.FADED;
            note(
                    table,
                    "Left out " + quote(table.name.name())
                            + ": it comes before USE CATALOG, so it lasts only for the session.");
        }
        inSessionCatalog.clear();
        inFirstCatalog = false;
    }

    void transaction(boolean open) {
        inTransaction = open;
        if (!open) {
            uncommitted.clear();
        }
    }

    /** Changes are not taken back, so what they touched is in doubt. */
    void rollBack() {
        if (certain && !uncommitted.isEmpty()) {
            for (Table table : uncommitted) {
                table.doubtful = true;
                if (!tables.has(table) && holderOf(table.name).isEmpty()) {
                    tables.add(newTable(table.name, State.FADED));
                }
            }
            uncommitted.clear();
            problem(
                    "Cannot read ROLLBACK: it takes back changes of tables. Remove it, and the statements that it takes back.");
        }
    }

    private static String last(List<String> path) {
        return path.get(path.size() - 1).toLowerCase(Locale.ROOT);
    }
}
