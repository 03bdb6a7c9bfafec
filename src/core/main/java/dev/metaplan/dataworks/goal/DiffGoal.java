package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.diff.BrokenConsumers;
import dev.metaplan.dataworks.analysis.diff.Differ;
import dev.metaplan.dataworks.analysis.diff.ProjectWarnings;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.load.OtherModules;
import dev.metaplan.dataworks.analysis.load.PastProjects;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.exchange.report.Report;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.LedgerAccess;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.remote.git.Base;
import dev.metaplan.dataworks.remote.git.Checkout;
import dev.metaplan.dataworks.remote.git.FormerPlace;
import dev.metaplan.dataworks.remote.git.SourceHistory;
import dev.metaplan.dataworks.remote.ledger.Header;
import dev.metaplan.dataworks.remote.ledger.Snapshot;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.revwalk.RevCommit;

/** {@code diff}: the files against a committed state, for every environment. */
public final class DiffGoal {
    private static final String DEPLOYED = "deployed:";

    private final Invocation invocation;
    private final Options options;

    /** The goal's properties. Texts are empty when unset. */
    public record Options(String base, String environment, String allow, int markdownLimit) {}

    /** What the files are compared with, for the environments named. */
    private record Past(
            String description,
            String commit,
            Map<String, Estate> estates,
            List<String> warnings,
            List<FlowRule> policy,
            Optional<Project> project) {}

    public DiffGoal(Invocation invocation, Options options) {
        this.invocation = invocation;
        this.options = options;
    }

    public Report run() {
        return run(new Validation(invocation)::workingFiles);
    }

    Report run(Supplier<List<SourceFile>> files) {
        invocation.discardReports("diff");
        List<Consent> oneOff = Consent.parse(options.allow());
        String deployed = options.base().startsWith(DEPLOYED) ? options.base().substring(DEPLOYED.length()) : "";
        Project head =
                new Validation(invocation).run(files.get(), deployed.isEmpty() ? options.environment() : deployed);
        if (!options.environment().isEmpty()) {
            head.settings().target(options.environment());
        }
        Past past = options.base().startsWith(DEPLOYED) ? deployed(head, deployed) : committed(head);
        var others = new OtherModules(invocation.workspace(), invocation.sources());
        List<Node> named = head.settings().consumers();
        var consumers = new BrokenConsumers(
                past.project().map(then -> others.consumers(named, then)).orElse(List.of()),
                others.consumers(named, head));
        List<Finding> broken = consumers.findings(past.project(), head);
        Report report = compare(past, head, oneOff, consumers, broken);
        invocation.publish(report);
        invocation.publishMarkdown(report, options.markdownLimit());
        if (!past.estates().isEmpty()) {
            invocation.log().info("Diff: " + report.totals() + ". See " + invocation.shown("diff.md") + ".");
        }
        if (!broken.isEmpty()) {
            FindingsConsole.print(
                    broken,
                    Stream.concat(
                                    head.files().stream(),
                                    consumers.after().stream().flatMap(consumer -> consumer.files().files().stream()))
                            .toList(),
                    invocation.log());
            throw new Failure(
                    "This change causes " + count(broken.size(), "error")
                            + (broken.stream()
                                            .allMatch(finding ->
                                                    finding.at().module().isEmpty())
                                    ? " in tasks. Mend them, or waive the finding with a reason."
                                    : " in its consumers. Agree on it with their teams, and waive what remains with a reason."));
        }
        long refused = report.items().stream()
                .filter(item -> item.change().isRefused())
                .count();
        if (refused > 0) {
            throw new Failure("A deploy would refuse " + count(refused, "change") + ". See above, or "
                    + invocation.shown("diff.md") + ".");
        }
        return report;
    }

    private Past committed(Project head) {
        Optional<Base> base = Base.named(options.base(), invocation.variables());
        Optional<Checkout> repository = Checkout.around(invocation.sources());
        List<String> warnings = new ArrayList<>();
        if (base.isEmpty() && Base.isUnexplainedCiBuild(invocation.variables())) {
            warnings.add(
                    "This CI build names no base, so the files are compared with their own commit and no change can show. Set dataworks.base to the target branch, or to deployed:<environment>.");
        }
        if (repository.isEmpty()) {
            if (base.isPresent()) {
                throw new Failure(base.get() + " cannot be found, because the project is not in a Git repository.");
            }
            return new Past(
                    "The project is not in a Git repository, so there is nothing to compare with.",
                    "",
                    Map.of(),
                    warnings,
                    List.of(),
                    Optional.empty());
        }
        try (Checkout checkout = repository.get().requireSha1()) {
            Optional<RevCommit> commit =
                    base.map(named -> named.mergeBase(checkout)).or(() -> checkout.commit(Constants.HEAD));
            Optional<Checkout> former = commit.flatMap(found -> new FormerPlace(checkout, found).of(invocation.name()));
            Project then = invocation.workspace().loadAt(former.orElse(checkout), commit, head, options.environment());
            former.ifPresent(place -> warnings.add(ProjectWarnings.moved(place.prefix(), then, head)));
            String description = commit.map(found -> "Compared with "
                            + base.map(named -> "the merge base of " + quote(named.ref()))
                                    .orElse("HEAD") + " (" + found.name().substring(0, 7) + ")")
                    .orElse("The repository has no commit yet, so everything is new");
            Map<String, Estate> estates = new LinkedHashMap<>();
            head.settings()
                    .checked()
                    .forEach(environment -> estates.put(environment.name(), then.estate(environment.name())));
            warnings.addAll(ProjectWarnings.between(then, head));
            return new Past(
                    description + ", for " + String.join(", ", estates.keySet()) + ".",
                    commit.map(RevCommit::name).orElse(""),
                    estates,
                    warnings,
                    then.settings().conventions().flows(),
                    Optional.of(then));
        }
    }

    /** The ledger has what was really applied, even after a partial deploy, and needs no history to be fetched. */
    private Past deployed(Project head, String name) {
        Environment environment = head.settings().target(name);
        try (var ledger = LedgerAccess.open(invocation, head.settings(), environment)) {
            Snapshot snapshot = ledger.read(head.estate(environment.name()));
            if (snapshot.commit().isEmpty()) {
                throw new Failure("The base " + quote(options.base()) + " cannot be found: there is no ledger "
                        + ledger.ledger().branch() + ", so nothing has been deployed there.");
            }
            String commit = snapshot.source().map(Header.Source::commit).orElse("");
            long pending = snapshot.pendingCount();
            return new Past(
                    "Compared with what was last deployed to " + environment.name()
                            + (commit.isEmpty() ? "" : " (" + commit.substring(0, 7) + ")") + ".",
                    commit,
                    Map.of(environment.name(), head.estate(environment.name()).withManaged(snapshot.applied())),
                    Stream.of(
                                    pending == 0
                                            ? ""
                                            : "An earlier deploy left " + count(pending, "resource")
                                                    + " unfinished; dataworks:plan shows what remains.",
                                    snapshot.doubt().isEmpty()
                                            ? ""
                                            : snapshot.doubt()
                                                    + " The ledger may not say what is live; dataworks:plan reads everything.")
                            .filter(warning -> !warning.isEmpty())
                            .toList(),
                    List.of(),
                    Optional.of(head));
        }
    }

    /** A change that is the same in several environments is shown once. */
    private Report compare(
            Past past,
            Project head,
            List<Consent> oneOff,
            BrokenConsumers consumers,
            List<Finding> broken,
            Predicate<Address> wasDeclared) {
        var others = new OtherModules(invocation.workspace(), invocation.sources());
        Map<Change, List<String>> changes = new LinkedHashMap<>();
        Map<Change, List<String>> externals = new LinkedHashMap<>();
        Set<PicturedFlow> flows = new LinkedHashSet<>();
        List<FlowRule> policy = Stream.concat(past.policy().stream(), head.settings().conventions().flows().stream())
                .toList();
        past.estates().forEach((name, base) -> {
            Estate now = head.estate(name);
            List<Address> gone = base.differences(now).stream()
                    .filter(address -> now.find(address).isEmpty()
                            && base.managedSpec(address).isKnown())
                    .toList();
            List<Resource> moved = others.heirs(head, head.settings().target(name), gone);
            Differ.Result result = Differ.compare(
                    others.joined(base, name, consumers.before()),
                    others.joined(moved.isEmpty() ? now : now.plus(moved, List.of()), name, consumers.after()),
                    head.settings().consents(name, oneOff),
                    policy,
                    wasDeclared);
            result.changes()
                    .forEach(change -> changes.computeIfAbsent(change, any -> new ArrayList<>())
                            .add(name));
            result.externals()
                    .forEach(change -> externals
                            .computeIfAbsent(change, any -> new ArrayList<>())
                            .add(name));
            flows.addAll(result.flows());
        });
        // A table that is only a source in one environment may be deployed in another, and is then shown already.
        Set<Address> deployed = changes.keySet().stream().map(Change::address).collect(toSet());
        externals.keySet().removeIf(change -> deployed.contains(change.address()));
        List<Report.Item> items = Stream.concat(items(changes, past, false), items(externals, past, true))
                .sorted(Comparator.comparing(item -> item.change().address(), Kinds.ORDER))
                .toList();
        return new Report(
                "diff",
                past.description(),
                items,
                Stream.concat(
                                past.warnings().stream(),
                                broken.stream()
                                        .map(finding -> "This change breaks "
                                                + quote(finding.at().toString()) + ": " + finding.message() + "."))
                        .map(Report.WARNING::concat)
                        .toList(),
                List.copyOf(flows),
                Mapping.empty().with("base", past.commit()).withoutEmpty());
    }

    private Report compare(
            Past past, Project head, List<Consent> oneOff, BrokenConsumers consumers, List<Finding> broken) {
        boolean renames = head.estates().values().stream()
                .anyMatch(estate -> !estate.renamed().isEmpty());
        try (Checkout checkout = renames ? Checkout.around(invocation.sources()).orElse(null) : null) {
            return compare(
                    past,
                    head,
                    oneOff,
                    consumers,
                    broken,
                    checkout == null
                            ? address -> false
                            : new PastProjects(
                                            invocation.workspace(),
                                            new SourceHistory(checkout),
                                            head.files(),
                                            options.environment())
                                    .declared());
        }
    }

    private static Stream<Report.Item> items(Map<Change, List<String>> environments, Past past, boolean external) {
        return environments.entrySet().stream()
                .map(change -> new Report.Item(
                        change.getKey(),
                        change.getValue(),
                        change.getValue().size() == past.estates().size(),
                        Optional.empty(),
                        "",
                        external));
    }
}
