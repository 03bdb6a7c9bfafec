package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A table's columns, in order and by name. */
final class ColumnList {
    /** The names that more than one column has had, in lower case. */
    final Set<String> reused = new HashSet<>();

    private final List<Column> ordered = new ArrayList<>();
    private final Map<String, Column> byName = new HashMap<>();
    private final Map<String, Column> firstHolders = new HashMap<>();
    private final Grammar grammar;

    ColumnList(Grammar grammar) {
        this.grammar = grammar;
    }

    List<Column> all() {
        return Collections.unmodifiableList(ordered);
    }

    Optional<Column> find(String name) {
        return Optional.ofNullable(byName.get(grammar.key(name)));
    }

    boolean has(String name) {
        return byName.containsKey(grammar.key(name));
    }

    Column get(String name) {
        return find(name).orElseThrow(() -> new Unreadable("it names " + quote(name) + ", which is not a column"));
    }

    void add(Column column) {
        if (byName.putIfAbsent(grammar.key(column.name), column) != null) {
            throw twice(column.name);
        }
        hold(column);
        int place = ordered.size();
        while (!column.trailing && place > 0 && ordered.get(place - 1).trailing) {
            place--;
        }
        ordered.add(place, column);
    }

    void remove(Column column) {
        byName.remove(grammar.key(column.name));
        ordered.remove(column);
    }

    /** Puts it after the named column, or first if the name is empty. */
    void move(Column column, String after) {
        Column anchor = after.isEmpty() ? null : get(after);
        if (!column.equals(anchor)) {
            ordered.remove(ordered.lastIndexOf(column));
            ordered.add(ordered.lastIndexOf(anchor) + 1, column);
        }
    }

    /** All at once, as one statement may swap two names. */
    void rename(Map<Column, String> names) {
        Map<String, Column> taken = new HashMap<>();
        names.forEach((column, name) -> {
            if (taken.put(grammar.key(name), column) != null
                    || find(name).filter(other -> !names.containsKey(other)).isPresent()) {
                throw twice(name);
            }
        });
        names.forEach((column, name) -> {
            byName.remove(grammar.key(column.name));
            column.formerNames.add(column.name);
            column.formerNames.removeIf(name::equals);
            column.name = name;
            hold(column);
        });
        byName.putAll(taken);
    }

    private void hold(Column column) {
        String name = column.name.toLowerCase(Locale.ROOT);
        if (!firstHolders.computeIfAbsent(name, any -> column).equals(column)) {
            reused.add(name);
        }
    }

    private static Unreadable twice(String name) {
        return new Unreadable("the table would have two columns called " + quote(name));
    }
}
