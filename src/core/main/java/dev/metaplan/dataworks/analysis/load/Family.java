package dev.metaplan.dataworks.analysis.load;

import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.analysis.settings.ProjectFile;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.expand.Combination;
import dev.metaplan.dataworks.model.expand.Expansion;
import dev.metaplan.dataworks.model.expand.ExpansionTotal;
import dev.metaplan.dataworks.model.expand.Layers;
import dev.metaplan.dataworks.model.expand.Variables;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The resources that one declaration makes with its templates and its forEach. Their drafts are made once, when first asked for. */
final class Family {
    private final Kind kind;
    private final Layers layers;
    private final Optional<Expansion> expansion;
    private final Findings findings = new Findings();
    private @Nullable List<Draft> drafts;

    Family(Kind kind, Layers layers, Variables.Scope scope, ExpansionTotal total) {
        this.kind = kind;
        this.layers = layers;
        this.expansion = Expansion.of(kind, layers, scope, total, findings);
    }

    /** Counts it against the limits. */
    boolean fitsIn(ExpansionTotal total, Findings refusal) {
        Position at = layers.own()
                .find(Keys.FOR_EACH)
                .map(Mapping.Entry::at)
                .orElse(layers.own().at());
        return expansion.map(measured -> total.add(measured, at, refusal)).orElse(true);
    }

    /** The mistakes of the declaration as a whole. */
    List<Finding> findings() {
        return findings.list();
    }

    List<Draft> drafts(Environment environment, Settings settings) {
        if (drafts == null) {
            drafts =
                    expansion.map(all -> draftAll(all, environment, settings)).orElseGet(() -> List.of(unread(layers)));
        }
        return drafts;
    }

    private List<Draft> draftAll(Expansion all, Environment environment, Settings settings) {
        boolean byItem = layers.hasEnvironmentsByItem();
        var model = new AtomicReference<Node>(Scalar.ABSENT);
        return all.members().parallelStream()
                .flatMap(member -> draft(all, member, byItem, environment, settings).stream())
                .map(draft -> {
                    Mapping spec = SharedParts.of(draft.spec(), requireNonNull(model.get()))
                            .asMapping();
                    model.set(spec);
                    return new Draft(spec, draft.findings(), draft.member());
                })
                .toList();
    }

    private Optional<Draft> draft(
            Expansion all,
            Optional<Combination> combination,
            boolean byItem,
            Environment environment,
            Settings settings) {
        var found = new Findings();
        Node document = all.document(combination, found);
        Node names = byItem ? Blueprint.names(document.asMapping().getIgnoringCase(Keys.ENVIRONMENTS)) : Scalar.ABSENT;
        // One whose environments have a mistake is kept, so that the mistake is reported.
        boolean exists =
                !ProjectFile.checkEnvironments(names, settings, found) || Blueprint.includes(names, environment);
        return exists ? Optional.of(Draft.read(kind, document, member(layers, combination), found)) : Optional.empty();
    }

    /** In place of its drafts: one with no address, so that references to what it may declare are not reported. */
    static Draft unread(Layers layers) {
        return new Draft(Mapping.empty(), List.of(), member(layers, Optional.empty()));
    }

    private static Optional<Draft.Member> member(Layers layers, Optional<Combination> combination) {
        return Optional.of(new Draft.Member(layers.own().at(), combination, layers::text));
    }
}
