package dev.metaplan.dataworks.text.schema;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.List;
import java.util.Set;

/**
 * One key of a {@link Struct}.
 *
 * @param description for editors and the manual
 * @param implied what the service takes the field to be when it has no value
 * @param filled what reading puts in when the file has no value
 * @param aliases other names that the API has for it
 */
public record Field(
        String name,
        Shape shape,
        String description,
        Set<Trait> traits,
        Node implied,
        Node filled,
        List<String> aliases) {

    /** How a field differs from an optional one that an update can set and clear. */
    public enum Trait {
        REQUIRED,
        /** It says which object is meant, and is never compared. */
        IDENTITY,
        /** Changing it takes a replacement. */
        REPLACES,
        /** It can never change. */
        FIXED,
        /** A list of texts that can only be added to. */
        GROWS,
        /** Once set, it cannot be cleared. */
        STICKY,
        /** It steers the plugin and is never sent. */
        LOCAL,
        /** No file can declare it. It is read from the service so that a replacement can put it back. */
        CARRIED
    }

    public static Field of(String name, Shape shape, String description, Trait... traits) {
        return new Field(name, shape, description, Set.of(traits), Scalar.ABSENT, Scalar.ABSENT, List.of());
    }

    public static Field required(String name, Shape shape, String description) {
        return of(name, shape, description, Trait.REQUIRED);
    }

    public static Field identity(String name, Shape shape, String description) {
        return of(name, shape, description, Trait.REQUIRED, Trait.IDENTITY);
    }

    public static Field flag(String name, boolean implied, String description, Trait... traits) {
        return of(name, Flag.FLAG, description, traits).implying(Scalar.of(implied));
    }

    public Field implying(Node value) {
        return new Field(name, shape, description, traits, value, filled, aliases);
    }

    public Field filledWith(Node value) {
        return new Field(name, shape, description, traits, value, value.asDefault(), aliases);
    }

    public Field alias(String other) {
        return new Field(name, shape, description, traits, implied, filled, List.of(other));
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean same(Node one, Node other) {
        return shape.same(orImplied(one), orImplied(other));
    }

    private Node orImplied(Node value) {
        return value.isEmpty() && implied.isKnown() ? implied : value;
    }
}
