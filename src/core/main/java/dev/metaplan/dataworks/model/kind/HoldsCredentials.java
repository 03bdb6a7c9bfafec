package dev.metaplan.dataworks.model.kind;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The role of a kind with fields that take secrets. */
public interface HoldsCredentials {
    /** A kind that lacks this role gets its defaults. */
    static HoldsCredentials of(Kind kind) {
        return kind instanceof HoldsCredentials role ? role : new HoldsCredentials() {};
    }

    /** Replaces each credential in a spec. */
    default Mapping mapCredentials(Mapping spec, Function<Credential, Node> change) {
        return spec;
    }

    default List<Credential> credentials(Mapping spec) {
        List<Credential> found = new ArrayList<>();
        mapCredentials(spec, credential -> {
            found.add(credential);
            return credential.value();
        });
        return found;
    }
}
