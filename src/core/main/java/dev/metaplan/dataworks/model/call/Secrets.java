package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.secret.Placeholders;
import dev.metaplan.dataworks.text.secret.Redactor;
import java.util.List;
import java.util.Map;

/** Turns placeholders into secrets just before a call, and secrets back into placeholders just after one. */
public record Secrets(Placeholders placeholders, Redactor redactor) {
    public Secrets(Map<String, String> variables, Redactor redactor) {
        this(new Placeholders(variables, redactor), redactor);
    }

    /** Someone else's secret goes back as it came, so that an update leaves it untouched. */
    public Scalar reveal(Node value) {
        return value instanceof Hidden hidden ? hidden.revealed() : Scalar.of(placeholders.resolve(value.text()));
    }

    /**
     * A placeholder whose secret is not at hand is believed, as with any value that cannot be read back.
     *
     * @param declared what the file and then the ledger have in this place
     */
    public Node conceal(Node live, List<String> declared) {
        redactor.hide(live.text());
        return declared.stream()
                .filter(text -> placeholders.resolve(text).equals(live.text()))
                .findFirst()
                .or(() -> declared.stream()
                        .filter(text -> !placeholders.missing(text).isEmpty())
                        .reduce((first, last) -> last))
                .<Node>map(Scalar::of)
                .orElseGet(() -> Hidden.whole(live));
    }
}
