package dev.metaplan.dataworks.sql.query;

import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can use.
 *
 * @param visible what a star gives, and what a name with no table may mean
 * @param outer where a name is looked for if it is not here
 * @param windows by the keys of their names
 */
record NameScope(
        List<Binding> tables, Relation visible, @Nullable NameScope outer, Map<String, List<Expr>> windows) {
    static final NameScope NONE = new NameScope(List.of(), Relation.EMPTY, null, Map.of());

    /** A table under its alias, or else under its own name. */
    record Binding(List<Word> name, Relation relation) {
        /** Either may name the database where the other does not. */
        boolean answersTo(List<Word> qualifier) {
            for (int i = 1; i <= Math.min(name.size(), qualifier.size()); i++) {
                Word own = name.get(name.size() - i);
                Word asked = qualifier.get(qualifier.size() - i);
                if (!isSame(own.key(), asked.key()) && !(i > 1 && (own.isVariable() || asked.isVariable()))) {
                    return false;
                }
            }
            return !name.isEmpty();
        }

        /** MaxCompute's table variable {@code @a} also goes by {@code a}. */
        private static boolean isSame(String own, String asked) {
            return own.equals(asked) || (own.startsWith("@") && own.substring(1).equals(asked));
        }
    }

    static NameScope of(List<Word> name, Relation relation) {
        return new NameScope(List.of(new Binding(name, relation)), relation, null, Map.of());
    }

    /** Names that belong to no table, such as aliases and the parameters of a lambda. */
    static NameScope of(List<Output> fields) {
        return of(List.of(), new Relation(fields));
    }

    NameScope inside(@Nullable NameScope around) {
        return new NameScope(tables, visible, around, around == null ? windows : around.windows);
    }

    NameScope withWindows(Map<String, List<Expr>> own) {
        return new NameScope(tables, visible, outer, own);
    }

    /** Whether no name can be a column, here or further out. */
    boolean isEmpty() {
        return visible.fields().isEmpty() && (outer == null || outer.isEmpty());
    }

    /** This one, and then those further out. */
    Stream<NameScope> levels() {
        return Stream.iterate(this, Objects::nonNull, NameScope::outer);
    }

    Stream<Binding> named() {
        return tables.stream().filter(table -> !table.name().isEmpty());
    }

    /** The nearest that has this name. */
    Optional<Relation> table(List<Word> name) {
        List<Relation> found = tablesNamed(name);
        return found.isEmpty() && outer != null
                ? outer.table(name)
                : found.stream().reduce(Relation::plus);
    }

    /** The tables of both. */
    NameScope plus(NameScope other, Relation both) {
        return new NameScope(Lists.concat(tables, other.tables), both, outer, windows);
    }

    NameScope plus(NameScope other) {
        return plus(other, visible.plus(other.visible));
    }

    List<Relation> tablesNamed(List<Word> qualifier) {
        List<Relation> found = new ArrayList<>(1);
        for (Binding table : tables) {
            if (table.answersTo(qualifier)) {
                found.add(table.relation());
            }
        }
        return found;
    }
}
