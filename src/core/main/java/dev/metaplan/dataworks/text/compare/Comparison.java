package dev.metaplan.dataworks.text.compare;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.schema.Effect;
import dev.metaplan.dataworks.text.schema.Struct;
import java.util.List;

/**
 * The outcome of a three-way merge.
 *
 * @param target what the live object should become: the file's values, and everyone else's left in place
 * @param foreign the values that neither the file nor the ledger mentions, each as {@code before}
 * @param dropped those of them that go with a removed list item
 */
public record Comparison(
        Mapping target, List<FieldChange> changes, List<FieldChange> foreign, List<FieldChange> dropped) {

    public static Comparison of(Struct shape, Versions versions) {
        return new Merge(false).run(shape, versions);
    }

    /** In a rollback, an addition that the API cannot take back is let go instead of blocking. */
    public static Comparison of(Struct shape, Versions versions, boolean rollback) {
        return new Merge(rollback).run(shape, versions);
    }

    /** Adds to a spec whatever a fallback has and it lacks. */
    public static Mapping filledFrom(Struct shape, Node spec, Node fallback) {
        return of(shape, new Versions(List.of(Scalar.ABSENT), List.of(Scalar.ABSENT), spec, fallback))
                .target();
    }

    public List<FieldChange> written() {
        return changes.stream().filter(FieldChange::isWritten).toList();
    }

    public boolean replaces() {
        return changes.stream().anyMatch(field -> field.effect() == Effect.REPLACE);
    }
}
