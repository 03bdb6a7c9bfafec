package dev.metaplan.dataworks.importing;

import dev.metaplan.dataworks.compare.Comparison;
import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.compare.Versions;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.edit.Tidying;
import dev.metaplan.dataworks.kind.HoldsCredentials;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.secret.SecretText;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Where a declared resource does not say what was read. */
final class Differences {
    private Differences() {}

    /** Each from the declared value to the one that was read. */
    static List<FieldChange> of(Resource declared, Mapping read) {
        Comparison comparison = compare(declared, read);
        Stream<FieldChange> added = comparison.foreign().stream()
                .map(field -> new FieldChange(
                        field.steps(), field.path(), Scalar.ABSENT, field.before(), field.effect(), false));
        return Stream.concat(comparison.written().stream().map(FieldChange::reversed), added)
                .toList();
    }

    /** The fields that deploying the resource would write. */
    static List<String> written(Resource declared, Mapping read) {
        return compare(declared, read).written().stream().map(FieldChange::path).toList();
    }

    private static Comparison compare(Resource declared, Mapping read) {
        Kind kind = Kinds.of(declared.address());
        UnaryOperator<Mapping> masked =
                spec -> HoldsCredentials.of(kind).mapCredentials(spec, credential -> Scalar.of(SecretText.HIDDEN));
        Mapping ours = masked.apply(declared.spec());
        return Comparison.of(
                kind.shape(),
                new Versions(List.of(ours), List.of(ours), ours, masked.apply(Tidying.plain(kind, read))));
    }
}
