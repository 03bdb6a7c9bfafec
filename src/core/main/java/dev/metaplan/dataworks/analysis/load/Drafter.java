package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Memo;
import dev.metaplan.dataworks.model.expand.Budget;
import dev.metaplan.dataworks.model.expand.ExpansionTotal;
import dev.metaplan.dataworks.model.expand.Layers;
import dev.metaplan.dataworks.model.expand.Size;
import dev.metaplan.dataworks.model.expand.StrayPlaceholders;
import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.model.expand.Variables;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes the drafts of one environment, whose declarations share the limits on variables and on expansion. */
final class Drafter {
    private static final Memo.Step<Declaration, Substituted> SUBSTITUTE = Memo.Step.byIdentity();
    private static final Memo.Step<Declaration, Expanded> EXPAND = Memo.Step.byIdentity();

    private final Environment environment;
    private final Settings settings;
    private final Optional<SourceFile> projectFile;
    private final Memo memo;
    private final Variables.Scope scope;
    private final Budget budget = new Budget();

    /** The findings are about declarations as a whole. Those about one resource are in its draft. */
    record Drafts(Map<Kind, List<Draft>> byKind, List<Finding> findings) {}

    /** What else a declaration's drafts depend on. For those that are the same everywhere, the last two are empty. */
    private record Inputs(List<Template> templates, Optional<SourceFile> projectFile, String environment) {}

    private record Substituted(Inputs inputs, Draft draft, Size cost) {}

    private record Expanded(Inputs inputs, Family family) {}

    Drafter(Environment environment, Settings settings, Optional<SourceFile> projectFile, Memo memo) {
        this.environment = environment;
        this.settings = settings;
        this.projectFile = projectFile;
        this.memo = memo;
        this.scope = new Variables.Scope(environment.vars(), settings.readable());
    }

    Drafts draft(List<Blueprint> all) {
        return draft(all, blueprint -> blueprint.existsIn(environment));
    }

    /** The chosen ones, whether they exist in this environment or not. */
    Drafts draft(List<Blueprint> all, Predicate<Blueprint> chosen) {
        Map<Kind, List<Blueprint>> present = new HashMap<>();
        List<Blueprint> expanding = new ArrayList<>();
        for (Blueprint blueprint : all) {
            if (chosen.test(blueprint)) {
                present.computeIfAbsent(blueprint.declaration().kind(), any -> new ArrayList<>())
                        .add(blueprint);
                if (blueprint.layers().isPresent()) {
                    expanding.add(blueprint);
                }
            }
        }
        expanding.sort(Comparator.comparing(
                blueprint -> Kinds.ALL.indexOf(blueprint.declaration().kind())));
        var findings = new Findings();
        boolean withinLimits = measure(expanding, findings);
        Map<Kind, List<Draft>> byKind = new HashMap<>();
        for (Kind kind : Kinds.ALL) {
            List<Draft> drafts = new ArrayList<>();
            for (Blueprint blueprint : present.getOrDefault(kind, List.of())) {
                if (blueprint.layers().isEmpty()) {
                    Optional<Draft> fixed = blueprint.declaration().fixed();
                    drafts.add(fixed.isPresent() ? fixed.get() : substitute(blueprint));
                } else if (withinLimits) {
                    Family family = knownFamily(blueprint).orElseThrow();
                    drafts.addAll(family.drafts(environment, settings));
                    findings.addAll(family.findings());
                } else {
                    drafts.add(Family.unread(blueprint.layers().get()));
                }
            }
            byKind.put(kind, drafts);
        }
        return new Drafts(byKind, findings.list());
    }

    /** Nothing is expanded until all is known to fit, so that a refusal takes little time and memory. */
    private boolean measure(List<Blueprint> expanding, Findings findings) {
        var total = new ExpansionTotal();
        for (Blueprint blueprint : expanding) {
            Optional<Family> known = knownFamily(blueprint);
            Family family = known.orElseGet(() -> new Family(
                    blueprint.declaration().kind(), blueprint.layers().orElseThrow(), scope, total));
            if (!family.fitsIn(total, findings)) {
                // It is not kept, as it may have been measured only as far as this total allowed.
                return false;
            } else if (known.isEmpty()) {
                memo.keep(EXPAND, blueprint.declaration(), new Expanded(inputs(blueprint), family));
            }
        }
        return true;
    }

    private Optional<Family> knownFamily(Blueprint blueprint) {
        return memo.find(
                        EXPAND, blueprint.declaration(), known -> known.inputs().equals(inputs(blueprint)))
                .map(Expanded::family);
    }

    private Draft substitute(Blueprint blueprint) {
        Declaration declaration = blueprint.declaration();
        Inputs inputs = inputs(blueprint);
        Substituted earlier = memo.find(
                        SUBSTITUTE, declaration, known -> known.inputs().equals(inputs))
                .orElse(null);
        if (earlier != null && budget.charge(earlier.cost())) {
            return earlier.draft();
        }
        Size before = budget.used();
        var findings = new Findings();
        Node document = new Variables(scope, budget, findings).expand(declaration.source());
        new StrayPlaceholders(scope, Optional.empty()).check(document, findings);
        Draft draft = Draft.read(declaration.kind(), document, Optional.empty(), findings);
        if (!budget.isSpent()) {
            memo.keep(
                    SUBSTITUTE,
                    declaration,
                    new Substituted(inputs, draft, budget.used().minus(before)));
        }
        return draft;
    }

    private Inputs inputs(Blueprint blueprint) {
        List<Template> templates = blueprint.layers().map(Layers::templates).orElse(List.of());
        return blueprint.isSameEverywhere()
                ? new Inputs(templates, Optional.empty(), "")
                : new Inputs(templates, projectFile, environment.name());
    }
}
