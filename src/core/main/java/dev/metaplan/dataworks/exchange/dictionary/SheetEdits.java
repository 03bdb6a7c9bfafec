package dev.metaplan.dataworks.exchange.dictionary;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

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
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the edited rows of a sheet do to the files. A row is applied whole or not at all.
 *
 * @param annotations the specs of those that must be created
 */
public record SheetEdits(List<RowResult> rows, Rewrite rewrite, Map<Address, Mapping> annotations) {
    public static SheetEdits of(List<RowResult> judged, Project project, String environment, Editor editor) {
        List<RowResult> rows = judged;
        Estate estate = project.estate(environment);
        while (true) {
            Map<Address, Map<Slot, String>> byOwner = new TreeMap<>();
            rows.forEach(row -> row.edits()
                    .forEach((slot, text) -> byOwner.computeIfAbsent(slot.owner(), any -> new LinkedHashMap<>())
                            .put(slot, text)));
            Rewrite rewrite = editor.prepare(byOwner.entrySet().stream()
                    .flatMap(owner -> estate.find(owner.getKey()).stream()
                            .flatMap(resource -> revisions(resource, owner.getValue(), project, environment)))
                    .toList());
            if (rewrite.left().isEmpty()) {
                byOwner.keySet().removeIf(owner -> estate.find(owner).isPresent());
                return new SheetEdits(
                        rows,
                        rewrite,
                        byOwner.entrySet().stream()
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        owner -> with(owner.getKey(), Mapping.empty(), owner.getValue()),
                                        (first, second) -> first,
                                        TreeMap::new)));
            }
            Map<Address, List<Rewrite.Item>> left = rewrite.left().stream().collect(groupingBy(Rewrite.Item::address));
            rows = rows.stream().map(row -> withoutLeft(row, left)).toList();
        }
    }

    public List<RowResult> with(RowResult.Status status) {
        return rows.stream().filter(row -> row.status() == status).toList();
    }

    private static RowResult withoutLeft(RowResult row, Map<Address, List<Rewrite.Item>> left) {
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

    /** A steward knows nothing of environments, so the edit is meant for each that has the same value. */
    private static Stream<Revision> revisions(
            Resource resource, Map<Slot, String> edits, Project project, String asked) {
        Address address = resource.address();
        return Stream.concat(
                        Stream.of(asked), project.settings().checked().stream().map(Environment::name))
                .distinct()
                .flatMap(name -> project.estate(name).find(address).stream()
                        // An external one follows by itself.
                        .filter(there -> name.equals(asked)
                                || !there.external()
                                || !there.spec().equals(resource.spec()))
                        .map(there -> {
                            Map<Slot, String> same = new LinkedHashMap<>(edits);
                            same.keySet()
                                    .removeIf(slot ->
                                            !slot.text(project.estate(name)).equals(slot.text(project.estate(asked))));
                            return Revision.of(name, address, with(address, there.spec(), same));
                        }));
    }

    private static Mapping with(Address owner, Mapping spec, Map<Slot, String> edits) {
        Mapping edited = spec;
        for (Map.Entry<Slot, String> edit : edits.entrySet()) {
            edited = SpecPaths.with(
                    Kinds.of(owner).shape(),
                    edited,
                    edit.getKey().steps(),
                    edit.getValue().isEmpty() ? Scalar.ABSENT : Scalar.of(edit.getValue()));
        }
        return edited;
    }
}
