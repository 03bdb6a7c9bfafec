package dev.metaplan.dataworks.goal.editing;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.edit.EditLines;
import dev.metaplan.dataworks.exchange.edit.Editor;
import dev.metaplan.dataworks.exchange.edit.Revision;
import dev.metaplan.dataworks.exchange.edit.Rewrite;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.exchange.edit.SpecPaths;
import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.remote.ledger.Snapshot;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes drifted values into the files, except where Git has changed the same field since the last deploy.
 *
 * @param project loaded with {@code local} as its target
 */
public record DriftAcceptance(Invocation invocation, Project project, Environment environment, Snapshot ledger) {
    public void accept(List<Change> drifted) {
        List<Revision> revisions = new ArrayList<>();
        List<Rewrite.Item> conflicts = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (Change change : drifted) {
            Address address = change.address();
            Node declared = project.estate(environment.name()).managedSpec(address);
            if (change.action() == Action.UPDATE && declared.isKnown()) {
                revisions.add(Revision.of(environment.name(), address, revised(change, declared, conflicts)));
            } else if (change.action() == Action.BLOCKED) {
                refusals.add(address + " is left: it cannot be read.");
            } else if (declared.isKnown()) {
                refusals.add(
                        declared.at() + " " + address
                                + " is left: it was deleted outside Git. Remove it from the files, or deploy with -Ddataworks.refresh to create it again.");
            } else if (change.action() == Action.UPDATE) {
                refusals.add(address + " is left: it was edited outside Git, and the files no longer manage it.");
            }
        }
        Log log = invocation.log();
        Rewrite rewrite = new Editor(invocation.workspace(), invocation.sources(), project).prepare(revisions);
        new SourceWriter(invocation.sources()).write(rewrite);
        EditLines.print(rewrite, true, log);
        EditLines.print(conflicts, "is in conflict", log::error);
        refusals.forEach(refusal -> log.error(Wording.oneLine(refusal)));
        Project after = invocation.load(environment.name());
        if (!rewrite.files().isEmpty() && !after.passes()) {
            FindingsConsole.print(after.findings(), after.files(), log);
            log.warn("The files say what is live, mistakes included. Mend the findings above before you deploy.");
        }
        int left = rewrite.left().size() + refusals.size();
        log.info("Accepted " + count(rewrite.made().size(), "value") + " in "
                + count(rewrite.files().size(), "file") + ": " + conflicts.size() + " in conflict, " + left + " left.");
        if (left + conflicts.size() > 0) {
            throw new Failure(
                    "Some of the drift is not accepted, as shown above. Put the right values in the files, and deploy.");
        }
    }

    private Node revised(Change change, Node declared, List<Rewrite.Item> conflicts) {
        Kind kind = Kinds.of(change.address());
        Node deployed = ledger.entry(change.address()).applied();
        Set<FieldChange> essential = Set.copyOf(Reviewed.of(kind).essential(change.fields()));
        Node wanted = declared;
        for (FieldChange field : change.fields()) {
            SpecPaths.Found ours = SpecPaths.get(kind.shape(), declared, field.steps());
            boolean followsByItself = !essential.contains(field) && Tidying.isDefault(ours.value());
            if (followsByItself || ours.isSameAs(field.after())) {
                continue;
            }
            if (ours.isSameAs(
                    SpecPaths.get(kind.shape(), deployed, field.steps()).value())) {
                wanted = SpecPaths.with(kind.shape(), wanted, field.steps(), field.after());
            } else {
                var both = new FieldChange(
                        field.steps(), field.path(), ours.value(), field.after(), field.effect(), false);
                Position at = ours.value().at().line() > 0 ? ours.value().at() : declared.at();
                String cause = "both Git (-) and the console (+) have changed it since the last deploy";
                conflicts.add(new Rewrite.Item(change.address(), both, at, cause));
            }
        }
        return wanted;
    }
}
