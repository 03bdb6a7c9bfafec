package dev.metaplan.dataworks.sql.query;

import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A column of a table or of a query's result.
 *
 * @param type empty where it is not known
 * @param at what makes it in the query
 */
public record Output(String name, String key, Naming naming, Set<Provenance> origins, String type, Position at) {
    /** How far a name can be trusted. */
    public enum Naming {
        /** It is a table's own column, not yet named by the query. */
        STORED,
        GIVEN,
        /** An expression with no alias, which engines name after a column or function in it, its place or its text. */
        DERIVED,
        /** It may go by any name. */
        UNKNOWN,
        /** It stands for any number of columns of any names. */
        MANY
    }

    public static Output many(Set<Provenance> origins, Position at) {
        return new Output("", "", Naming.MANY, origins, "", at);
    }

    static Output unnamed(Set<Provenance> origins, Position at) {
        return new Output("", "", Naming.UNKNOWN, origins, "", at);
    }

    /** Its name, as if the query had it in its place. */
    public Word word() {
        return new Word(name, key, false, at);
    }

    public boolean isNamed() {
        return naming == Naming.STORED || naming == Naming.GIVEN;
    }

    /** In a table that is made from its query. PostgreSQL names an expression after its function or column, and Hive after its place. */
    public String storedName(int place, Grammar grammar) {
        return isNamed() || (grammar.has(Trait.POSTGRES_KEYS) && !name.isEmpty()) ? name : "_c" + place;
    }

    public boolean isMany() {
        return naming == Naming.MANY;
    }

    public Output named(Word word) {
        return new Output(word.text(), word.key(), Naming.GIVEN, origins, isMany() ? "" : type, at);
    }

    public Output from(Set<Provenance> others) {
        return new Output(name, key, naming == Naming.STORED ? Naming.GIVEN : naming, others, type, at);
    }

    Output placed(Position place) {
        return new Output(name, key, naming, origins, type, place);
    }

    /** It takes the values of another too, and keeps its type only if they agree. */
    public Output plus(Output other) {
        Set<Provenance> both = new LinkedHashSet<>(origins);
        both.addAll(other.origins);
        return typedLike(other).from(both);
    }

    Output typedLike(Output other) {
        return type.equalsIgnoreCase(other.type) ? this : new Output(name, key, naming, origins, "", at);
    }
}
