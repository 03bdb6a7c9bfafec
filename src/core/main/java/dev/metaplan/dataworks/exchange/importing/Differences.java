package dev.metaplan.dataworks.exchange.importing;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Validated;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.Comparison;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.compare.Versions;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.secret.SecretText;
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

    /** What was read, with the defaults that loading a file of it would add. Its mistakes are no concern, as it is not written. */
    static Mapping asLoaded(Address address, Mapping read) {
        Kind kind = Kinds.of(address);
        var ignored = new Findings();
        return Validated.of(kind)
                .prepare(kind.shape().read(read, kind.name(), ignored).asMapping(), ignored);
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
