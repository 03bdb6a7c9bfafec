package dev.metaplan.dataworks.importing;

import dev.metaplan.dataworks.document.Hidden;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.edit.Tidying;
import dev.metaplan.dataworks.kind.HoldsCredentials;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.schema.Field;
import dev.metaplan.dataworks.secret.Placeholders;
import dev.metaplan.dataworks.spec.Keys;

/** A loaded resource as a declaration of its own, with no template, forEach or variable. */
public final class PlainDeclaration {
    private PlainDeclaration() {}

    /** It loads to the same resource again, unless it has a secret, which is masked. */
    public static Node of(Resource resource, Estate estate) {
        Kind kind = Kinds.of(resource.address());
        Mapping spec = escaped(
                HoldsCredentials.of(kind),
                Tidying.withoutDefaults(resource.spec()).asMapping());
        boolean inExternal = kind.parent(resource.address())
                .flatMap(estate::find)
                .filter(Resource::external)
                .isPresent();
        Mapping document = Mapping.empty().with(Keys.KIND, kind.name());
        for (Field field : kind.shape().fields()) {
            document =
                    spec.get(field.name()).isAbsent() ? document : document.with(field.name(), spec.get(field.name()));
        }
        return Hidden.secretsIn(
                "",
                document.with(
                        Keys.EXTERNAL,
                        resource.external() || inExternal ? Scalar.of(resource.external()) : Scalar.ABSENT));
    }

    /** A placeholder in a field for credentials is meant as one. Anywhere else it is text. */
    private static Mapping escaped(HoldsCredentials kind, Mapping spec) {
        return kind.mapCredentials(
                Tidying.escaped(spec).asMapping(),
                credential -> credential.value() instanceof Scalar text
                        ? text.withText(text.text().replace("$" + Placeholders.OPENING, Placeholders.OPENING))
                        : credential.value());
    }
}
