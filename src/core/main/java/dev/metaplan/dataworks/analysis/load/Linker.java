package dev.metaplan.dataworks.analysis.load;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.check.Checks;
import dev.metaplan.dataworks.analysis.check.StrayValues;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Memo;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.expand.Budget;
import dev.metaplan.dataworks.model.expand.Variables;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.ReadFromCode;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes one environment's estate from its drafts, a kind at a time, so that each can refer to those before it. */
final class Linker {
    private final Environment environment;
    private final Settings settings;
    private final Upstream upstream;
    private final List<String> masks;
    private final Memo memo;
    private final Map<Address, Findings> byAddress = new HashMap<>();
    private final Findings general = new Findings();

    /** An environment's resources, what is wrong with them, and the kinds of the catalog, whether it deploys them or not. */
    record Linked(Estate estate, List<Sighting> findings, List<LinkedKinds> catalog, boolean deploysCatalog) {}

    Linker(Environment environment, Settings settings, Upstream upstream, List<String> masks, Memo memo) {
        this.upstream = upstream;
        this.masks = masks;
        this.environment = environment;
        this.settings = settings;
        this.memo = memo;
    }

    /** Without {@code thorough}, checks that could only add findings about a readable estate are left out. */
    Linked link(Drafter.Drafts drafts, List<SourceFile> code, List<String> unread, boolean thorough) {
        general.addAll(drafts.findings());
        List<Sighting> findings = new ArrayList<>();
        Map<Address, Draft.Member> members = new HashMap<>();
        List<LinkedKinds> catalog = new ArrayList<>();
        LinkedKinds linked = LinkedKinds.first(unread, upstream.resources(environment, general), memo);
        for (Kind kind : Kinds.DECLARED) {
            linked = linked.next(kind, drafts.byKind().getOrDefault(kind, List.of()), memo);
            findings.addAll(linked.findings());
            for (LinkedKinds.Placed placed : linked.placed()) {
                if (placed.draft().member().isPresent() && placed.resource().isPresent()) {
                    members.putIfAbsent(
                            placed.resource().get().address(),
                            placed.draft().member().get());
                }
            }
            if (kind.has(Capability.IN_WORKSPACE) && !environment.isLocal()) {
                linked.placed().forEach(this::checkWorkspace);
            } else {
                catalog.add(linked);
            }
        }
        Estate estate = withCode(linked.estate(), code, thorough);
        Checks.ESSENTIAL.forEach(check -> check.check(estate, this::about));
        if (thorough) {
            Stream.concat(Checks.THOROUGH.stream(), settings.conventions().checks().stream())
                    .forEach(check -> check.check(estate, this::about));
        }
        if (thorough && environment.catalog()) {
            new StrayValues(settings.conventions().flows()).check(estate, this::about);
        }
        findings.addAll(Sighting.of(general.list(), Optional.empty()));
        byAddress.values().removeIf(Findings::isEmpty);
        byAddress.forEach((address, found) -> findings.addAll(Sighting.of(
                concerning(estate.find(address), found.about(address.toString())),
                Optional.ofNullable(members.get(address)))));
        return new Linked(
                environment.catalog() ? estate : Project.withoutCatalog(estate),
                findings,
                catalog,
                environment.catalog());
    }

    /** What is wrong with code does not keep a past state from being understood. */
    private Estate withCode(Estate declared, List<SourceFile> files, boolean thorough) {
        if (settings.code().isEmpty() || (files.isEmpty() && !thorough)) {
            return declared;
        }
        Findings found = thorough ? general : new Findings();
        Node entries = new Variables(new Variables.Scope(environment.vars(), settings.readable()), new Budget(), found)
                .expand(settings.code());
        var code = new ReadFromCode.Code(entries, files, masks);
        return declared.plus(Kinds.CODE.read(code, declared, thorough ? this::about : any -> found, found), List.of());
    }

    /** A dependency's resources are checked in their own module. Here it only matters where they take this one's data. */
    private List<Finding> concerning(Optional<Resource> resource, List<Finding> found) {
        boolean isOthers = resource.filter(known -> upstream.modules().stream()
                        .anyMatch(module -> module.files().id().equals(known.module())))
                .isPresent();
        return isOthers
                ? found.stream()
                        .filter(finding ->
                                finding.rule() == Rule.FORBIDDEN_FLOW || finding.rule() == Rule.UNCHECKED_FLOW)
                        .toList()
                : found;
    }

    private Findings about(Address address) {
        return byAddress.computeIfAbsent(address, any -> new Findings());
    }

    private void checkWorkspace(LinkedKinds.Placed placed) {
        Node workspace = new ResourceSpec(placed.draft().spec()).projectId();
        placed.resource().filter(resource -> !resource.external()).ifPresent(job -> {
            String what = job.address().prefix().replace('-', ' ') + "s";
            if (environment.projectId().isEmpty()) {
                general.add(
                        Rule.MISSING_WORKSPACE,
                        environment.at(),
                        "The environment " + quote(environment.name()) + " has " + what + " but no 'projectId'",
                        "Add its workspace's id, or limit the " + what + " to other environments.");
            } else if (workspace.isKnown() && !workspace.text().equals(environment.projectId())) {
                about(job.address())
                        .add(
                                Rule.IGNORED_VALUE,
                                workspace.at(),
                                "The job goes to its environment's workspace, not to " + workspace.text(),
                                "Remove 'projectId' from the job.");
            }
        });
    }
}
