package dev.metaplan.dataworks.analysis.diff;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.ConsoleAddition;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a reviewer must know of a change, though it touches no resource. */
public final class ProjectWarnings {
    private ProjectWarnings() {}

    public static List<String> between(Project then, Project head) {
        List<String> warnings = new ArrayList<>();
        List<Finding> errors = then.findings().stream()
                .filter(finding -> finding.rule().isFixed())
                .toList();
        if (!errors.isEmpty()) {
            warnings.add("The base's files have " + count(errors.size(), "error") + ", first at "
                    + errors.get(0).at() + ". What could not be read there may show as new or be missing here.");
        }
        Settings before = then.settings();
        Settings after = head.settings();
        for (Environment old : before.environments()) {
            ofEnvironment(old, after.find(old.name()))
                    .ifPresent(text -> warnings.add("The environment " + quote(old.name()) + " " + text));
        }
        if (!before.environments().isEmpty()
                && !(before.ledgerName().equals(after.ledgerName())
                        && before.ledgerRemote().equals(after.ledgerRemote()))) {
            warnings.add(
                    "The ledger has another name or remote. An empty one adopts what is declared, and knows nothing of what was deployed before.");
        }
        after.allow().stream()
                .filter(entry -> !before.allow().contains(entry))
                .map(Settings.Allowance::consent)
                .filter(consent -> !isForThisChange(consent, then, head))
                .forEach(consent -> warnings.add("This change gives standing consent to " + Wording.word(consent.verb())
                        + " " + quote(consent.pattern().text()) + "."));
        after.conventions()
                .weakerThan(before.conventions())
                .forEach(how -> warnings.add("This change weakens the policy: " + how + "."));
        head.estates().keySet().stream()
                .flatMap(name -> declassified(then.estate(name), head.estate(name)))
                .distinct()
                .forEach(how -> warnings.add("This change weakens the policy: " + how + "."));
        for (ConsoleAddition addition : ConsoleAddition.values()) {
            after.notInConsole().of(addition).stream()
                    .filter(pattern -> !before.notInConsole().of(addition).contains(pattern))
                    .forEach(pattern -> warnings.add(
                            "With this change, replacing " + quote(pattern.text()) + " no longer looks for "
                                    + addition.phrase() + " from the console, and loses any that there is."));
        }
        return warnings;
    }

    public static String moved(String formerFolder, Project then, Project head) {
        boolean keepsLedger = !then.settings().environments().isEmpty()
                && then.settings().ledgerName().equals(head.settings().ledgerName());
        return "The files were moved from " + quote(formerFolder) + "."
                + (keepsLedger ? " The ledger will refuse a deploy unless ledger.name changes too." : "");
    }

    private static Stream<String> declassified(Estate then, Estate head) {
        var labels = new Labels(head);
        return head.differences(then).stream()
                .filter(address -> Kinds.has(address, Capability.HOLDS_ROWS))
                .sorted(Kinds.ORDER)
                .flatMap(address -> head.find(address).stream())
                .flatMap(table -> labels.declassifying(table).stream())
                .flatMap(column -> labels.declassified(column).stream()
                        .filter(entry -> new Labels(then)
                                .declassified(column).stream()
                                        .noneMatch(old -> old.key().equals(entry.key())))
                        .map(entry -> quote(column.address()) + " declassifies " + quote(entry.key())));
    }

    private static Optional<String> ofEnvironment(Environment old, Optional<Environment> declared) {
        Environment now = declared.orElse(null);
        if (now == null) {
            return Optional.of("is no longer declared. What was deployed there stays.");
        } else if (!old.region().equals(now.region())
                || (!old.account().isEmpty() && !old.account().equals(now.account()))
                || (!old.projectId().isEmpty() && !old.projectId().equals(now.projectId()))) {
            return Optional.of(
                    "has another region, account or workspace. Its ledger will refuse a deploy unless ledger.name changes too.");
        }
        return old.account().equals(now.account())
                        && old.serverId().equals(now.serverId())
                        && old.endpoint().equals(now.endpoint())
                ? Optional.empty()
                : Optional.of("has another account, serverId or endpoint, so its deploys may reach other objects.");
    }

    /** A diff shows the deletion, replacement or restart that such consent is for, but never an overwrite. */
    private static boolean isForThisChange(Consent consent, Project then, Project head) {
        AddressPattern pattern = consent.pattern();
        return consent.verb() != Consent.Verb.OVERWRITE
                && pattern.isFinite()
                && head.estates().keySet().stream()
                        .anyMatch(name -> changesAll(pattern, then.estate(name), head.estate(name)));
    }

    private static boolean changesAll(AddressPattern pattern, Estate then, Estate head) {
        List<Address> matched = pattern.isExact()
                ? List.of(Address.parse(pattern.text()))
                : Stream.concat(then.all().stream(), head.all().stream())
                        .map(Resource::address)
                        .filter(pattern::matches)
                        .toList();
        return !matched.isEmpty()
                && matched.stream().noneMatch(address -> then.find(address).equals(head.find(address)));
    }
}
