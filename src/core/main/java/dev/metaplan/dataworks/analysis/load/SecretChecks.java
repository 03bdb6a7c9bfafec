package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.kind.Credential;
import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.NamedValues;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.secret.Placeholders;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.regex.Pattern;

/** Keeps credentials out of the files, and placeholders in the fields that hold credentials. No finding repeats a value. */
final class SecretChecks {
    private static final String OPENING = Placeholders.OPENING;
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)" + Placeholders.PATTERN.pattern());
    private static final Pattern UNESCAPED = Pattern.compile("(?<!\\$)\\$\\{secret\\.");

    private static final String ADVICE = "Remove it and revoke it. If it is no secret, waive this finding.";

    private final Findings findings;
    private boolean escaped;

    private SecretChecks(Findings findings) {
        this.findings = findings;
    }

    /** The spec with any literal credential hidden, so that no report can show it. */
    static Mapping check(Kind kind, Mapping spec, Findings findings) {
        var checks = new SecretChecks(findings);
        checks.scan(HoldsCredentials.of(kind)
                .mapCredentials(
                        spec,
                        credential -> isCheckedAsCredential(credential)
                                ? Hidden.whole(credential.value())
                                : credential.value()));
        Mapping hidden = HoldsCredentials.of(kind)
                .mapCredentials(
                        spec,
                        credential -> isCheckedAsCredential(credential)
                                ? checks.credential(credential.value())
                                : credential.value());
        return checks.escaped
                ? hidden.mapScalars(value -> value.text().contains(OPENING)
                        ? value.withText(value.text().replace("$" + OPENING, OPENING))
                        : value)
                : hidden;
    }

    /** A variable may hold a placeholder, which is checked where it is used, but never the credential itself. */
    static void checkVariables(Node vars, Findings findings) {
        new SecretChecks(findings)
                .scan(vars.mapScalars(value -> value.text().contains("${") ? value.withText("") : value));
    }

    private static boolean isCheckedAsCredential(Credential credential) {
        return credential.certain()
                || UNESCAPED.matcher(credential.value().text()).find();
    }

    private Node credential(Node value) {
        boolean hasPlaceholder = PLACEHOLDER.matcher(value.text()).find();
        if (hasPlaceholder && !SecretText.spellsOneOut(value.text())) {
            return value;
        } else if (!hasPlaceholder && value.text().startsWith(OPENING)) {
            findings.add(
                    Rule.INVALID_VARIABLE,
                    value.at(),
                    "This secret placeholder is malformed",
                    "Write ${secret.NAME}, where NAME has letters, digits and _, and does not start with a digit.");
            return Hidden.whole(value);
        }
        findings.add(
                Rule.LITERAL_SECRET,
                value.at(),
                "This field holds a credential, which must not be in Git",
                "Write ${secret.NAME}, set the environment variable NAME where you deploy, and revoke the value if it was ever pushed.");
        return Hidden.whole(value);
    }

    private void scan(Node tree) {
        NamedValues.forEach("", tree, this::checkText);
    }

    private void checkText(String key, Node node) {
        String text = node.text();
        if (text.contains(OPENING)) {
            escaped = true;
            if (UNESCAPED.matcher(text).find()) {
                findings.add(
                        Rule.MISPLACED_SECRET,
                        node.at(),
                        "This field holds no credential, so a secret put here would be readable in DataWorks",
                        "Use ${var.name}, or $${secret.NAME} for that text itself.");
            }
        } else if (SecretText.isPlainSecret(key, text)) {
            findings.add(Rule.SUSPECTED_SECRET, node.at(), "This value seems to contain a password or token", ADVICE);
        } else if (!SecretText.find(key, text).isEmpty()) {
            findings.add(Rule.POSSIBLE_SECRET, node.at(), "This value may contain a password or token", ADVICE);
        }
    }
}
