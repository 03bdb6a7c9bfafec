package dev.metaplan.dataworks.exchange.dictionary;

import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.edit.Editor;
import dev.metaplan.dataworks.exchange.edit.Revision;
import dev.metaplan.dataworks.exchange.edit.Rewrite;
import dev.metaplan.dataworks.exchange.edit.SpecPaths;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the edited rows of a sheet do to the files. A row is applied whole or not at all.
 *
 * @param annotations the specs of those that must be created
 */
public record SheetEdits(List<RowResult> rows, Rewrite rewrite, Map<Address, Mapping> annotations) {
    /** If the editor cannot make an edit, its row is refused and the others are tried again, so that no row is half applied. */
    public static SheetEdits of(List<RowResult> rows, Project project, String environment, Editor editor) {
        Map<Address, Map<Slot, String>> byOwner = new TreeMap<>();
        rows.forEach(row -> row.edits()
                .forEach((slot, text) -> byOwner.computeIfAbsent(slot.owner(), any -> new LinkedHashMap<>())
                        .put(slot, text)));
        List<Revision> revisions = new ArrayList<>();
        Map<Address, Mapping> annotations = new TreeMap<>();
        byOwner.forEach((owner, edits) -> project.estate(environment)
                .find(owner)
                .ifPresentOrElse(
                        resource -> revisions.addAll(revisions(resource, edits, project, environment)),
                        () -> annotations.put(owner, with(owner, Mapping.empty(), edits))));
        Rewrite rewrite = editor.prepare(revisions);
        Map<Address, List<Rewrite.Item>> left = rewrite.left().stream().collect(groupingBy(Rewrite.Item::address));
        return left.isEmpty()
                ? new SheetEdits(rows, rewrite, annotations)
                : of(rows.stream().map(row -> refusedIfLeft(row, left)).toList(), project, environment, editor);
    }

    public List<RowResult> with(RowResult.Status status) {
        return rows.stream().filter(row -> row.status() == status).toList();
    }

    private static RowResult refusedIfLeft(RowResult row, Map<Address, List<Rewrite.Item>> left) {
        return row.edits().keySet().stream()
                .flatMap(slot -> left.getOrDefault(slot.owner(), List.of()).stream()
                        .filter(item -> slot.path().startsWith(item.change().path())))
                .findFirst()
                .map(item -> row.wrong(
                        Rule.INVALID_COMBINATION,
                        item.change().path() + " of " + item.address() + " is left for you to edit at " + item.at()
                                + ", because " + item.obstacle(),
                        ""))
                .orElse(row);
    }

    /** A steward knows nothing of environments, so an edit is made in each one where the cell had the same value. */
    private static List<Revision> revisions(Resource resource, Map<Slot, String> edits, Project project, String asked) {
        Address address = resource.address();
        List<Revision> revisions = new ArrayList<>();
        revisions.add(Revision.of(asked, address, with(address, resource.spec(), edits)));
        for (Environment other : project.settings().checked()) {
            Estate estate = project.estate(other.name());
            Resource there =
                    other.name().equals(asked) ? null : estate.find(address).orElse(null);
            // Where the same declaration is external, the editor lets the edit through without a revision.
            if (there != null && !(there.external() && there.spec().equals(resource.spec()))) {
                Map<Slot, String> same = new LinkedHashMap<>(edits);
                same.keySet().removeIf(slot -> !slot.text(estate).equals(slot.text(project.estate(asked))));
                revisions.add(Revision.of(other.name(), address, with(address, there.spec(), same)));
            }
        }
        return revisions;
    }

    private static Mapping with(Address owner, Mapping spec, Map<Slot, String> edits) {
        Mapping edited = spec;
        for (Map.Entry<Slot, String> edit : edits.entrySet()) {
            Node value = edit.getValue().isEmpty() ? Scalar.ABSENT : Scalar.of(edit.getValue());
            edited = SpecPaths.with(
                    Kinds.of(owner).shape(), edited, edit.getKey().steps(), value);
        }
        return edited;
    }
}
