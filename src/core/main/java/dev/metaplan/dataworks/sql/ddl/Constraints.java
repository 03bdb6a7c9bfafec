package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.ddl.KeyDefinition.Sort;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's keys, under the names that the server gives them, as later scripts drop them by name. */
final class Constraints {
    private static final int LONGEST_POSTGRES_NAME = 63;
    private static final String MYSQL_INFIX = "_ibfk_";

    private final List<Key> keys = new ArrayList<>();
    private final Set<Constraints> referrers = new HashSet<>();
    private final Table table;
    private final Grammar grammar;
    private final Directory directory;

    /** The name is empty if the server makes up one that cannot be known. */
    record Key(
            Sort sort,
            String name,
            List<Column> columns,
            @Nullable Constraints target,
            List<Column> targets) {
        Key named(String other) {
            return new Key(sort, other, columns, target, targets);
        }
    }

    /** Finds keys by their names alone, for a statement that does not name the table. */
    static final class Directory {
        private final Map<String, Set<Constraints>> owners = new HashMap<>();

        void rename(String old, String name) {
            List.copyOf(ownersOf(old)).forEach(owner -> owner.rename(old, name));
        }

        /** The tables with a key of this name, dropped ones included. */
        Stream<Table> holders(String name) {
            return ownersOf(name).stream()
                    .filter(owner -> owner.named(name).isPresent())
                    .map(owner -> owner.table);
        }

        private Set<Constraints> ownersOf(String name) {
            return owners.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new HashSet<>());
        }
    }

    Constraints(Table table, Grammar grammar, Directory directory) {
        this.table = table;
        this.grammar = grammar;
        this.directory = directory;
    }

    List<Key> of(Sort sort) {
        return keys.stream().filter(key -> key.sort() == sort).toList();
    }

    List<Column> columnsOf(Sort sort) {
        return of(sort).stream().flatMap(key -> key.columns().stream()).toList();
    }

    Optional<Key> named(String name) {
        return keys.stream()
                .filter(key -> !name.isEmpty() && key.name().equalsIgnoreCase(name))
                .min((one, other) -> one.sort().compareTo(other.sort()));
    }

    void add(Key key) {
        boolean fixedName = key.sort() == Sort.PRIMARY && grammar.has(Trait.MYSQL_KEYS);
        String name = (key.name().isEmpty() || fixedName) ? usualName(key, table.name.name()) : key.name();
        keys.add(new Key(key.sort(), name, new ArrayList<>(key.columns()), key.target(), key.targets()));
        directory.ownersOf(name).add(this);
        if (key.target() != null) {
            key.target().referrers.add(this);
        }
    }

    void rename(String old, String name) {
        named(old).ifPresent(key -> keys.set(keys.indexOf(key), key.named(name)));
        directory.ownersOf(old).remove(this);
        directory.ownersOf(name).add(this);
    }

    void remove(Key key) {
        keys.remove(key);
    }

    /** MySQL takes the column out of its keys. The others drop the keys. */
    void removeColumn(Column column) {
        if (grammar.has(Trait.MYSQL_KEYS)) {
            keys.forEach(key -> key.columns().removeIf(column::equals));
            keys.removeIf(key -> key.columns().isEmpty() && key.sort() != Sort.OTHER);
        } else {
            keys.removeIf(key -> key.columns().contains(column));
            removeReferences(targets -> targets.contains(column));
        }
    }

    /** Drops the foreign keys that refer to such columns of this table, as CASCADE does. MySQL ignores the word. */
    void removeReferences(Predicate<List<Column>> targets) {
        if (!grammar.has(Trait.MYSQL_KEYS)) {
            referrers.forEach(other -> other.keys.removeIf(key -> equals(key.target()) && targets.test(key.targets())));
        }
    }

    /** The names that MySQL gave follow the table's. */
    void tableRenamed(String from, String to) {
        UnaryOperator<String> follow =
                name -> name.startsWith(from + MYSQL_INFIX) ? to + name.substring(from.length()) : name;
        if (grammar.has(Trait.MYSQL_KEYS)) {
            keys.replaceAll(key -> key.named(follow.apply(key.name())));
        }
    }

    private String usualName(Key key, String table) {
        if (grammar.has(Trait.POSTGRES_KEYS) && key.sort() != Sort.OTHER) {
            String columns = key.sort() == Sort.PRIMARY ? "" : String.join("_", Column.names(key.columns()));
            String label = key.sort() == Sort.PRIMARY ? "pkey" : key.sort() == Sort.FOREIGN ? "fkey" : "key";
            for (int number = 0; ; number++) {
                String name = shortened(table, columns, label + (number == 0 ? "" : number));
                if (named(name).isEmpty()) {
                    return name;
                }
            }
        } else if (grammar.has(Trait.MYSQL_KEYS) && key.sort() == Sort.FOREIGN) {
            String prefix = table + MYSQL_INFIX;
            int highest = keys.stream()
                    .filter(other -> other.name().startsWith(prefix))
                    .map(other -> other.name().substring(prefix.length()))
                    .filter(number -> number.matches("\\d{1,9}"))
                    .mapToInt(Integer::parseInt)
                    .max()
                    .orElse(0);
            return prefix + (highest + 1);
        }
        return grammar.has(Trait.MYSQL_KEYS) && key.sort() == Sort.PRIMARY ? "PRIMARY" : "";
    }

    /** PostgreSQL cuts the longer part until the name fits. */
    private static String shortened(String table, String columns, String label) {
        int room = LONGEST_POSTGRES_NAME - label.length() - (columns.isEmpty() ? 1 : 2);
        int second = Math.min(columns.length(), Math.max(room / 2, room - table.length()));
        int first = Math.min(table.length(), room - second);
        return table.substring(0, first) + (columns.isEmpty() ? "" : "_" + columns.substring(0, second)) + "_" + label;
    }
}
