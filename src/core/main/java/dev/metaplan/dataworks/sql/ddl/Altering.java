package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.ddl.Alteration.AddColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.AddKey;
import dev.metaplan.dataworks.sql.ddl.Alteration.ChangeColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.DropColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.DropKey;
import dev.metaplan.dataworks.sql.ddl.Alteration.Edit;
import dev.metaplan.dataworks.sql.ddl.Alteration.Move;
import dev.metaplan.dataworks.sql.ddl.Alteration.ReplaceColumns;
import dev.metaplan.dataworks.sql.ddl.KeyDefinition.Sort;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Carries out the actions of one ALTER TABLE. As on a server, their order in the statement counts for little: drops come
 * first, names mean the columns as they were, and keys come last.
 */
final class Altering {
    /** How SQL Server starts the names of defaults, checks and unique keys. */
    private static final Pattern NOT_A_KEY = Pattern.compile("(?i)(DF|CK|UQ)_.*");

    private final ServerState session;
    private final Table table;
    private final boolean lenient;
    private final List<KeyDefinition> keys = new ArrayList<>();

    private Altering(ServerState session, Table table, boolean lenient) {
        this.session = session;
        this.table = table;
        this.lenient = lenient;
    }

    static void apply(ServerState session, Table table, List<Alteration> actions) {
        if (table.hasColumns() && !table.isPartition()) {
            new Altering(session, table, session.isGuarded() || table.undecided).run(actions);
            passOn(session, table, actions);
        } else if (table.state == Table.State.PRESUMED) {
            table.doubtful = true;
        }
        only(Move.class, actions).forEach(action -> action.move().accept(table));
    }

    /** Tables that inherit follow their parent's columns, but not its keys or comments. */
    private static void passOn(ServerState session, Table parent, List<Alteration> actions) {
        List<Alteration> inherited = new ArrayList<>();
        for (Alteration action : actions) {
            if (action instanceof AddColumn add) {
                inherited.add(new AddColumn(add.column().bare(), true));
            } else if (action instanceof ChangeColumn change && change.column().comment() == null) {
                inherited.add(new ChangeColumn(change.name(), change.column().bare(), true));
            } else if (action instanceof DropColumn drop) {
                inherited.add(new DropColumn(drop.name(), true));
            }
        }
        if (!inherited.isEmpty()) {
            parent.children.stream().filter(session.tables::has).forEach(child -> apply(session, child, inherited));
        }
    }

    private static <T> List<T> only(Class<T> type, List<Alteration> actions) {
        return actions.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** MariaDB asks IF NOT EXISTS of the table as it was. */
    private boolean isNeedless(Alteration action) {
        return session.has(Trait.MYSQL_KEYS)
                && action instanceof AddColumn add
                && add.optional()
                && table.columns.has(add.column().name());
    }

    /** Whether the table's file would be different after it. If not, it need not be known whether it runs. */
    private boolean shows(Alteration action) {
        if (action instanceof AddColumn add) {
            return !table.columns.has(add.column().name());
        } else if (action instanceof DropColumn drop) {
            return table.columns.has(drop.name());
        } else if (action instanceof ChangeColumn change) {
            return table.columns.has(change.name()) && !change.column().leaves(table.columns.get(change.name()));
        } else if (action instanceof AddKey add) {
            List<Column> present = table.constraints.columnsOf(add.key().sort());
            List<String> names = add.key().columns();
            Predicate<String> isInKey = name -> table.columns.has(name) && present.contains(table.columns.get(name));
            return add.key().isImported() && (names.isEmpty() || !names.stream().allMatch(isInKey));
        } else if (action instanceof DropKey drop) {
            return keysOf(drop).stream().anyMatch(key -> key.sort() == Sort.PRIMARY || key.sort() == Sort.FOREIGN);
        }
        return !(action instanceof Move);
    }

    private static boolean loses(Alteration action) {
        return !(action instanceof AddColumn
                || action instanceof AddKey
                || action instanceof Edit
                || (action instanceof ChangeColumn change
                        && change.column().type().isEmpty()
                        && change.column().name().equals(change.name())));
    }

    private void run(List<Alteration> written) {
        List<Alteration> actions =
                written.stream().filter(action -> !isNeedless(action)).toList();
        if (actions.stream().anyMatch(action -> shows(action) && session.withholds(table, loses(action)))) {
            return;
        }
        only(DropKey.class, actions).forEach(this::dropKey);
        Set<DropColumn> dropped = new HashSet<>();
        for (DropColumn drop : only(DropColumn.class, actions)) {
            if (table.columns.has(drop.name())) {
                dropped.add(drop);
                keepPrimaryKey(drop, only(AddColumn.class, actions));
                dropColumn(drop);
            }
        }
        Map<ChangeColumn, Column> targets = new HashMap<>();
        only(ChangeColumn.class, actions)
                .forEach(change -> table.columns.find(change.name()).ifPresent(column -> targets.put(change, column)));
        rename(targets);
        for (Alteration action : actions) {
            if (action instanceof AddColumn add) {
                add(add);
            } else if (action instanceof ChangeColumn change) {
                Optional.ofNullable(targets.get(change))
                        .or(() -> late(change))
                        .ifPresent(column -> define(column, change.column()));
            } else if (action instanceof DropColumn drop && !drop.optional() && !dropped.contains(drop)) {
                dropColumn(drop);
            } else if (action instanceof ReplaceColumns replace) {
                replace(replace.columns());
            } else if (action instanceof AddKey add) {
                keys.add(add.key());
            } else if (action instanceof Edit edit) {
                edit.edit().accept(table);
                session.changed(table);
            }
        }
        keys.forEach(this::addKey);
    }

    private Optional<Column> column(String name, boolean optional) {
        return optional || lenient ? table.columns.find(name) : Optional.of(table.columns.get(name));
    }

    /** A column that this same statement has added. */
    private Optional<Column> late(ChangeColumn change) {
        Optional<Column> column = column(change.name(), change.optional());
        column.ifPresent(found -> {
            rename(Map.of(change, found));
            if (session.has(Trait.FULL_REDEFINITION)) {
                // MariaDB forgets the earlier definition, and its place with it.
                table.columns.remove(found);
                table.columns.add(found);
            }
        });
        return column;
    }

    private void rename(Map<ChangeColumn, Column> targets) {
        Map<Column, String> names = new LinkedHashMap<>();
        targets.forEach((change, column) -> {
            String name = change.column().name();
            if (!name.equals(change.name()) && !name.equals(column.name)) {
                names.put(column, name);
            }
        });
        if (!names.isEmpty()) {
            names.keySet().forEach(column -> session.gaps.removed(table, column));
            table.columns.rename(names);
            session.changed(table);
        }
    }

    /** MariaDB matches a key's columns by name, so one that is dropped and added in one statement stays in the key. */
    private void keepPrimaryKey(DropColumn drop, List<AddColumn> additions) {
        if (session.has(Trait.MYSQL_KEYS)
                && additions.stream().anyMatch(add -> add.column().name().equalsIgnoreCase(drop.name()))
                && table.constraints.columnsOf(Sort.PRIMARY).contains(table.columns.get(drop.name()))) {
            keys.add(KeyDefinition.over(Sort.PRIMARY, "", List.of(drop.name())));
        }
    }

    private void dropColumn(DropColumn drop) {
        column(drop.name(), drop.optional()).ifPresent(column -> session.remove(table, column));
    }

    private void add(AddColumn add) {
        if (!(add.optional() || lenient) || !table.columns.has(add.column().name())) {
            Column column = add.column().column();
            table.columns.add(column);
            define(column, add.column());
            TableDefinition.noteComputed(add.column(), session, table);
        }
    }

    private void define(Column column, ColumnDefinition definition) {
        column.type = definition.type().isEmpty() ? column.type : definition.type();
        column.comment = definition.comment() == null ? column.comment : definition.comment();
        if (definition.after() != null) {
            table.columns.move(column, definition.after());
        }
        keys.addAll(definition.keys());
        session.changed(table);
    }

    /** A column that is listed again is still the same one. */
    private void replace(List<ColumnDefinition> definitions) {
        Set<Column> kept = new HashSet<>();
        String previous = "";
        for (ColumnDefinition definition : definitions) {
            if (!table.columns.has(definition.name())) {
                table.columns.add(definition.column());
            }
            Column column = table.columns.get(definition.name());
            column.comment = "";
            define(column, definition);
            table.columns.move(column, previous);
            previous = column.name;
            kept.add(column);
        }
        table.columns.all().stream()
                .filter(column -> !column.trailing && !kept.contains(column))
                .toList()
                .forEach(column -> session.remove(table, column));
    }

    private void addKey(KeyDefinition key) {
        boolean present = key.sort() == Sort.PRIMARY
                ? !table.constraints.of(Sort.PRIMARY).isEmpty()
                : table.constraints
                        .named(key.name())
                        .filter(other -> other.sort() == key.sort())
                        .isPresent();
        if (!present || (!lenient && key.sort() == Sort.PRIMARY)) {
            if (present && !session.has(Trait.MYSQL_KEYS)) {
                // The server took this one, so the old one was dropped under a name that no script gave it.
                table.constraints.of(Sort.PRIMARY).forEach(table.constraints::remove);
            }
            Optional<Table> target = key.target().isEmpty() ? Optional.empty() : session.find(key.target(), true);
            table.add(key, target.orElse(null));
            if (key.isImported()) {
                session.changed(table);
            }
        }
    }

    private List<Constraints.Key> keysOf(DropKey drop) {
        return drop.sort() == Sort.PRIMARY
                ? table.constraints.of(Sort.PRIMARY)
                : table.constraints.named(drop.name()).stream().toList();
    }

    private void dropKey(DropKey drop) {
        List<Constraints.Key> found = keysOf(drop);
        for (Constraints.Key key : found) {
            table.constraints.remove(key);
            if (key.sort() != Sort.FOREIGN) {
                table.constraints.removeReferences(
                        targets -> drop.cascade() && Set.copyOf(targets).equals(Set.copyOf(key.columns())));
            }
            session.changed(table);
        }
        if (found.isEmpty() && drop.sort() != Sort.PRIMARY && mayBeAKey(drop)) {
            session.doubt(
                    table,
                    "The keys of " + table + " may be wrong: no script gives a constraint the name "
                            + quote(drop.name()) + ".");
        }
    }

    private boolean mayBeAKey(DropKey drop) {
        List<Constraints.Key> candidates = new ArrayList<>(table.constraints.of(Sort.FOREIGN));
        if (drop.sort() != Sort.FOREIGN) {
            candidates.addAll(table.constraints.of(Sort.PRIMARY));
        }
        boolean any = Variables.areIn(drop.name()) || (drop.sort() == Sort.FOREIGN && !drop.optional() && !lenient);
        return !NOT_A_KEY.matcher(drop.name()).matches()
                && candidates.stream().anyMatch(key -> any || key.name().isEmpty());
    }
}
