package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives a table what the team wrote under a name that it had before, where both names are declared. */
final class Inheritance {
    private final Resource former;
    private final RenamePairs partners;
    private final List<String> conflicts = new ArrayList<>();

    Inheritance(Resource former, SourceTable source) {
        this.former = former;
        this.partners = new RenamePairs(former, source);
    }

    /** Takes the table with the source's columns. A value that it has already stays, and counts as a conflict if it differs. */
    Mapping into(Mapping spec) {
        return new TableSpec(filled(spec, former.spec(), "the table"))
                .withColumns(column -> filled(
                        column.asMapping(),
                        partners.written(column.name().text()),
                        "the column " + quote(column.name().text())));
    }

    /** Why the team must decide, as the end of a message. It is known after {@link #into}. */
    Optional<String> doubt() {
        return partners.doubt()
                .or(() -> conflicts.stream()
                        .findFirst()
                        .map(value -> "a script renames " + former.address() + " to it, and the two differ in " + value
                                + ". Make them agree, or remove the one that is replaced, and import again."));
    }

    private Mapping filled(Mapping own, Node inherited, String owner) {
        Mapping attributes = own.get(Keys.CUSTOM_ATTRIBUTES).asMapping();
        for (Mapping.Entry entry : inherited.get(Keys.CUSTOM_ATTRIBUTES).entries()) {
            attributes = filled(attributes, entry.key(), entry.value(), owner);
        }
        Mapping result = filled(own, Keys.COMMENT, inherited.get(Keys.COMMENT), owner);
        return attributes.isEmpty() ? result : result.with(Keys.CUSTOM_ATTRIBUTES, attributes);
    }

    private Mapping filled(Mapping own, String key, Node inherited, String owner) {
        if (inherited.isEmpty()) {
            return own;
        } else if (own.get(key).isEmpty()) {
            return own.with(key, inherited);
        } else if (!own.get(key).equals(inherited)) {
            conflicts.add(quote(key) + " of " + owner);
        }
        return own;
    }
}
