package dev.metaplan.dataworks.load;

import static dev.metaplan.dataworks.finding.Wording.oneOf;
import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Json;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.finding.Finding;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.Validated;
import dev.metaplan.dataworks.model.Environment;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.schema.ListOf;
import dev.metaplan.dataworks.schema.Text;
import dev.metaplan.dataworks.spec.Keys;
import java.util.List;
import java.util.Optional;

/**
 * One resource as a file declares it. Without variables it is read once for all environments, and its source is let go.
 *
 * @param environments the value of that key; absent for all
 * @param source the parsed document if it uses variables; otherwise absent
 */
record Declaration(Kind kind, Node environments, Node source, Optional<Draft> fixed) {

    /** A resource that is read and checked by itself, but not yet against the others. */
    record Draft(Mapping spec, List<Finding> findings) {}

    static Optional<Declaration> of(Node document, Findings findings) {
        Node name =
                document.asMapping().find(Keys.KIND).map(Mapping.Entry::value).orElse(Scalar.ABSENT);
        Optional<Kind> kind = Kinds.named(name.text());
        if (kind.isEmpty()) {
            reportKind(document, name, findings);
            return Optional.empty();
        }
        Mapping source = document.asMapping().without("$schema");
        Node environments = ListOf.set(Text.ANY)
                .readIfKnown(
                        source.find(Keys.ENVIRONMENTS).map(Mapping.Entry::value).orElse(Scalar.ABSENT),
                        Keys.ENVIRONMENTS,
                        new Findings());
        return Optional.of(
                Variables.occurIn(source)
                        ? new Declaration(kind.get(), environments, source, Optional.empty())
                        : new Declaration(
                                kind.get(),
                                environments,
                                Scalar.ABSENT,
                                Optional.of(read(kind.get(), source, new Findings()))));
    }

    private static void reportKind(Node document, Node name, Findings findings) {
        String kinds = "one of: " + String.join(", ", Kinds.names()) + ".";
        if (!(document instanceof Mapping mapping)) {
            findings.add(
                    Rule.UNKNOWN_KIND,
                    document.at(),
                    "A resource is a mapping of keys to values, and this is not",
                    "Put a colon and a space after each key, and start with a 'kind', " + kinds);
        } else if (name.isAbsent()) {
            boolean settings = mapping.get("vars").isKnown()
                    || mapping.get(Keys.ENVIRONMENTS) instanceof Mapping
                    || mapping.get("allow").isKnown();
            findings.add(
                    Rule.UNKNOWN_KIND,
                    document.at(),
                    "The document has no 'kind'",
                    settings
                            ? "The project file must be called " + SourceDirectory.PROJECT_FILE
                                    + " and lie directly in the source directory."
                            : "Add a 'kind', " + kinds);
        } else if (!name.isUnknown()) {
            findings.add(
                    Rule.UNKNOWN_KIND,
                    name.at(),
                    "There is no kind " + quote(name.text()),
                    oneOf(name.text(), Kinds.names()));
        }
    }

    private static Draft read(Kind kind, Node source, Findings findings) {
        Mapping spec = kind.shape().readIfKnown(source, kind.name(), findings).asMapping();
        Mapping prepared = Validated.of(kind).prepare(SecretChecks.check(kind, spec, findings), findings);
        return new Draft(prepared.without(Keys.KIND).without(Keys.ENVIRONMENTS), findings.list());
    }

    boolean existsIn(Environment environment) {
        return environments.isAbsent() || environments.texts().contains(environment.name());
    }

    Draft draft(Environment environment, boolean variablesReadable, Variables.Budget budget) {
        var findings = new Findings();
        return read(
                kind, new Variables(environment.vars(), variablesReadable, budget, findings).expand(source), findings);
    }

    /** Its text, for when it cannot be placed in any environment. */
    String text() {
        return Json.write(fixed.<Node>map(Draft::spec).orElse(source));
    }
}
