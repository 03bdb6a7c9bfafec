package dev.metaplan.dataworks.importing;

import dev.metaplan.dataworks.compare.Comparison;
import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.compare.Versions;
import dev.metaplan.dataworks.document.Json;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Yaml;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.HoldsCredentials;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.secret.SecretText;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The lines to change in a declared resource so that it says what was read. */
final class Differences {
    private Differences() {}

    static List<String> lines(Resource declared, Mapping read) {
        Comparison comparison = compare(declared, read);
        Stream<FieldChange> added = comparison.foreign().stream()
                .map(field -> new FieldChange(
                        field.steps(), field.path(), field.before(), Scalar.ABSENT, field.effect(), false));
        return Stream.concat(comparison.written().stream(), added)
                .map(FieldChange::masked)
                .flatMap(field -> Stream.concat(
                        line("- ", field.path(), field.after()).map(text -> text + place(field.after())),
                        line("+ ", field.path(), field.before())))
                .map(Wording::oneLine)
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

    private static Stream<String> line(String sign, String path, Node value) {
        Node shown = Tidying.escaped(Tidying.withoutUnknown(value, key -> {}));
        return !shown.isKnown() || shown.isEmpty()
                ? Stream.empty()
                : Stream.of(sign + path + ": "
                        + (shown instanceof Scalar scalar && scalar.type() == Scalar.Type.TEXT
                                ? Yaml.scalar(scalar.text())
                                : Json.write(shown)));
    }

    private static String place(Node value) {
        return value.at().line() > 0 ? "  # line " + value.at().line() : "";
    }
}
