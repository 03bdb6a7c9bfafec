package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.expand.Combination;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Validated;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A resource that is read and checked by itself, but not yet against the others.
 *
 * @param member present if a template or a forEach made it
 */
record Draft(Mapping spec, List<Finding> findings, Optional<Member> member) {
    /**
     * One of the resources of a declaration.
     *
     * @param text the declaration's, for when a mistake hides what it declares
     */
    record Member(Position declaration, Optional<Combination> combination, Supplier<String> text) {}

    static Draft read(Kind kind, Node document, Optional<Member> member, Findings findings) {
        Mapping spec = kind.shape().readIfKnown(document, kind.name(), findings).asMapping();
        Mapping prepared = Validated.of(kind).prepare(SecretChecks.check(kind, spec, findings), findings);
        return new Draft(prepared.without(Keys.KIND).without(Keys.ENVIRONMENTS), findings.list(), member);
    }
}
