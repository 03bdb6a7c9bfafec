package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.ddl.Table.State;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Casing;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a statement sees of the server: it finds, creates, renames and drops tables here. */
public final class ServerState {

    private static final int WORDS_BEFORE_A_NAME = 12;
    private static final Pattern MADE_UP_NAME = Pattern.compile("(?is).*_(seq|idx|key|check|excl)\\d*|[a-z]{2}__.*");

    public final Grammar grammar;
    public final Results results = new Results();
    final Tables tables = results.tables;
    final EvidenceLog gaps = results.gaps;
    final Constraints.Directory keys = new Constraints.Directory();
    public final CurrentDatabase scope;
    private final Map<String, Table> temporaries = new HashMap<>();
    private final Set<Table> uncommitted = new LinkedHashSet<>();
    private final List<Table> inSessionCatalog = new ArrayList<>();
    private final Set<String> otherNames = new HashSet<>();
    private final Set<Table> createdHere = new HashSet<>();
    private boolean ordered = true;
    private boolean inFirstCatalog;
    private boolean inTransaction;
    private Position at = Position.NONE;
    private boolean certain = true;
    private boolean guarded;
    private boolean mayUndo;

    public ServerState(Grammar grammar, DatabaseName defaults) {
        this.grammar = grammar;
        this.scope = new CurrentDatabase(grammar, defaults, this::note);
    }

    public boolean has(Grammar.Trait trait) {
        return grammar.has(trait);
    }

    /** Each script has a connection of its own. It is ordered if it surely runs after the earlier ones. */
    public void reconnect(boolean isOrdered) {
        ordered = isOrdered;
        createdHere.clear();
        scope.reset();
        temporaries.clear();
        inSessionCatalog.clear();
        inFirstCatalog = grammar.has(Grammar.Trait.SESSION_CATALOG);
        transaction(false);
    }

    /** Moves to a statement. A guarded one is in a block that tests for what exists, or that catches errors. */
    public void at(Position statement, boolean surelyRuns, boolean isGuarded, boolean mayBeUndoing) {
        at = statement;
        mayUndo = mayBeUndoing;
        certain = surelyRuns;
        guarded = isGuarded || !certain;
    }

    /** Whether to take the statement as if it said IF EXISTS or IF NOT EXISTS. */
    boolean isGuarded() {
        return guarded;
    }

    public void note(String text) {
        results.note(placed(text), () -> true);
    }

    /** It is said only if the table is still there in the end. */
    void note(Table table, String text) {
        State state = table.state;
        results.note(placed(text), () -> tables.has(table) || (state == State.PRESUMED && table.doubtful));
    }

    /** For a table that a script creates without telling its columns. */
    void leaveOut(Table table, String reason) {
        table.state = State.OPAQUE;
        note(table, "Left out " + table + ": " + reason + ".");
    }

    void doubt(Table table, String text) {
        table.doubtful = true;
        note(table, text);
    }

    private String placed(String text) {
        return SqlSchema.fileAndLine(at) + " " + text;
    }

    public void problem(Rule rule, String text) {
        results.problem(rule, at, text);
    }

    /** Something was not read here, or may be missing. The text is a sentence. */
    public void gap(String text) {
        gaps.add(placed(text));
    }

    /** Something that runs here was not read, and it may have changed any table. */
    public void unread(Rule rule, String text) {
        problem(rule, text);
        gap(text);
        doubtAll();
    }

    public void doubtAll() {
        tables.doubtAll();
    }

    /** Takes the words among which is the name of a new index, routine or the like. */
    public void mention(Tokens statement) {
        statement.rest().stream()
                .limit(WORDS_BEFORE_A_NAME)
                .forEach(word -> otherNames.add(word.text().toLowerCase(Locale.ROOT)));
    }

    /** Whether something other than a table may have this name. */
    public boolean mayBeOther(String name) {
        return otherNames.contains(name.toLowerCase(Locale.ROOT))
                || keys.holders(name).anyMatch(tables::has)
                || isMadeUp(name);
    }

    /** Whether it looks like the names that a server gives by itself. */
    public static boolean isMadeUp(String name) {
        return MADE_UP_NAME.matcher(name).matches();
    }

    /**
     * Says whether a change is left undone, because it is not certain that it runs. The table is then in doubt.
     *
     * @param loses the change takes something away
     */
    boolean withholds(Table table, boolean loses) {
        if (certain && !(loses && mayUndo)) {
            return false;
        } else if (!table.undecided) {
            table.undecided = true;
            String reason = certain
                    ? "it may be meant only for undoing a migration, or be out of use."
                    : "it depends on a condition that the scripts do not decide.";
            doubt(table, "Cannot tell whether this statement on " + table + " runs: " + reason);
        }
        return true;
    }

    /** Whether nothing but the alphabet says that the script which defined the table runs before this one. */
    boolean mayComeLater(Table table) {
        return !ordered && !createdHere.contains(table) && !table.columns.all().isEmpty();
    }

    Table newTable(TableName name, State state) {
        return new Table(name, state, at, grammar, keys);
    }

    /** MySQL ignores case on some systems, so a table that must exist is also looked for in another case. */
    Optional<Table> find(List<String> path, boolean mustExist) {
        Table temporary = temporaries.get(last(path));
        boolean anyCase = grammar.casing() == Casing.IGNORED || (mustExist && grammar.casing() == Casing.MATTERS);
        if (temporary != null && (path.size() == 1 || temporary.name.equals(scope.name(path)))) {
            return Optional.of(temporary);
        }
        return scope.candidates(path).stream()
                .flatMap(name -> tables.find(name, anyCase).stream())
                .filter(table -> path.size() == 1
                        || table.placedByDefault
                        || table.name.database().equals(scope.name(path).database()))
                .findFirst();
    }

    public Truth hasTable(List<String> path) {
        return find(path, true)
                .map(table -> table.state == State.FADED ? Truth.MAYBE : Truth.YES)
                .orElse(Truth.NO);
    }

    public Truth hasColumn(List<String> path, String column) {
        Optional<Table> table = find(path, true).filter(found -> found.isRead() && !found.doubtful);
        return table.map(found -> Truth.of(found.columns.find(column).isPresent()))
                .orElse(Truth.MAYBE);
    }

    /** The table's name is empty if any will do. */
    public boolean hasKey(String table, String key) {
        return keys.holders(key)
                .anyMatch(holder -> tables.has(holder)
                        && (table.isEmpty() || holder.name.name().equalsIgnoreCase(table)));
    }

    /** A table that is changed exists, even if no script has created it. */
    Table findOrPresume(List<String> path) {
        return find(path, true).orElseGet(() -> {
            Table table = newTable(scope.name(path), State.PRESUMED);
            if (table.hasVariableName() && doubtFitting(table.name)) {
                throw new Unreadable("the table's name holds a variable");
            }
            tables.add(table);
            note(table, "Left out the changes to " + table + ": no script before this one creates it.");
            if (!table.hasVariableName() && !mayBeOther(table.name.name())) {
                table.existed = true;
                String cause = placed("No script creates " + table + ", so earlier ones are missing.");
                gaps.lacksStart(table.name.database(), cause);
            }
            return table;
        });
    }

    /** Doubts the tables that a name with a variable may stand for, and says whether there is one. */
    boolean doubtFitting(TableName name) {
        Predicate<String> fits = Variables.fitting(name.name());
        List<Table> fitting = tables.all()
                .filter(table -> table.isRead() && fits.test(table.name.name()))
                .toList();
        fitting.forEach(table -> table.doubtful = true);
        return !fitting.isEmpty();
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
        Optional<Table> old = holderOf(table.name);
        if (old.filter(found -> found.isRead() && withholds(found, true)).isPresent()) {
            return;
        } else if (table.isRead() && !table.isPartition() && withholds(table, false)) {
            table.state = State.FADED;
        }
        old.ifPresent(tables::remove);
        createdHere.add(table);
        tables.add(table);
        changed(table);
        if (inFirstCatalog) {
            inSessionCatalog.add(table);
        }
    }

    void describe(DatabaseName database, String comment) {
        if (certain) {
            results.comments.put(database, comment);
        }
    }

    void changed(Table table) {
        if (inTransaction) {
            uncommitted.add(table);
        }
    }

    void drop(Table table, boolean cascade) {
        if (table.state == State.TEMPORARY) {
            temporaries.values().remove(table);
        } else if (table.state != State.VIEW && withholds(table, true)) {
            table.state = State.FADED;
        } else if (mayComeLater(table)) {
            table.state = State.FADED;
            doubt(
                    table,
                    "Cannot tell whether " + table
                            + " is dropped: no version puts this script after " + table.origin()
                            + ", which creates it.");
        } else if (tables.has(table) && certain) {
            gaps.removed(table.name);
            tables.remove(table);
            table.doubtful = false;
            changed(table);
            table.constraints.removeReferences(targets -> cascade);
            // A foreign key that refers to a table refers to each of its partitions too.
            if (table.parent != null) {
                table.parent.constraints.removeReferences(targets -> cascade);
            }
            table.children.stream()
                    .filter(child -> child.isPartition() || cascade)
                    .forEach(child -> drop(child, cascade));
            table.views.stream()
                    .filter(view -> cascade && grammar.has(Grammar.Trait.POSTGRES_KEYS))
                    .forEach(view -> drop(view, true));
        }
    }

    /** No script that was read creates the table, and yet it is gone from here on. */
    void dropUnknown(List<String> path) {
        if (certain && ordered && !mayUndo) {
            gaps.removed(scope.name(path));
        }
    }

    void rename(Table table, TableName name) {
        Optional<Table> holder = holderOf(name).filter(other -> !other.equals(table));
        if (table.state == State.TEMPORARY) {
            drop(table, false);
            create(newTable(name, State.TEMPORARY));
        } else if (withholds(table, true)) {
            // It may be there under either name.
            if (holder.isEmpty()) {
                tables.add(newTable(name, State.FADED));
            }
            holderOf(name).ifPresent(other -> withholds(other, true));
        } else if (holder.filter(other -> other.state != State.FADED).isPresent()) {
            holder.get().doubtful = true;
            throw new Unreadable("there is a table called " + quote(name.name()) + " already");
        } else {
            holder.ifPresent(tables::remove);
            gaps.removed(table.name);
            tables.rename(table, name);
            changed(table);
        }
    }

    void move(Table table, DatabaseName database) {
        rename(table, new TableName(database, table.name.name()));
    }

    void remove(Table table, Column column) {
        gaps.removed(table, column);
        table.remove(column);
        changed(table);
    }

    void swap(Table one, Table other) {
        if (withholds(one, true)) {
            withholds(other, true);
            return;
        }
        TableName name = one.name;
        tables.rename(one, other.name);
        tables.rename(other, name);
        changed(one);
        changed(other);
    }

    /** Flink starts in a catalog that lasts for one session. A script that moves on to another only reads from those tables. */
    public void leaveSessionCatalog() {
        for (Table table : inSessionCatalog) {
            table.state = State.FADED;
            note(table, "Left out " + table + ": it comes before USE CATALOG, so it lasts only for the session.");
        }
        inSessionCatalog.clear();
        inFirstCatalog = false;
    }

    public void transaction(boolean open) {
        inTransaction = open;
        if (!open) {
            uncommitted.clear();
        }
    }

    /** Changes are not taken back, so what they touched is in doubt. */
    public void rollBack() {
        if (certain && !uncommitted.isEmpty()) {
            for (Table table : uncommitted) {
                table.doubtful = true;
                if (!tables.has(table) && holderOf(table.name).isEmpty()) {
                    tables.add(newTable(table.name, State.FADED));
                }
            }
            uncommitted.clear();
            problem(
                    Rule.SYNTAX,
                    "Cannot read ROLLBACK: it takes back changes of tables. Remove it, and the statements that it takes back.");
        }
    }

    private static String last(List<String> path) {
        return path.get(path.size() - 1).toLowerCase(Locale.ROOT);
    }
}
