package dev.metaplan.dataworks.load;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.expand.Combination;
import dev.metaplan.dataworks.finding.Finding;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.Validated;
import dev.metaplan.dataworks.spec.Keys;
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
