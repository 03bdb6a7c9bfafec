package dev.metaplan.dataworks.model.kind.annotation;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.call.Intent;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Preflight;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.RunState;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.call.Updater;
import dev.metaplan.dataworks.model.kind.catalog.CustomValues;
import dev.metaplan.dataworks.model.kind.catalog.Listings;
import dev.metaplan.dataworks.model.kind.catalog.TableCalls;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The calls for a native table's business metadata. None of them creates, alters or deletes a table. */
record AnnotationRemote(Client client) implements Remote, Updater, Preflight {

    /** Live holds the columns that a spec names, under the spelling that the spec has. */
    @Override
    public Optional<Live> read(Query query) {
        String id = query.address().path();
        var calls = new TableCalls(client);
        return client.find(TableCalls.getTable(id), "Table", () -> new Listings(client).hasNativeTable(id))
                .map(table -> {
                    Set<String> named = query.mentioned().stream()
                            .flatMap(spec -> new TableSpec(spec).columns().names().stream())
                            .collect(toSet());
                    boolean all = query.purpose() == Query.Purpose.IMPORT
                            || (query.purpose() == Query.Purpose.DRIFT
                                    && query.needsEveryColumn()
                                    && AnnotationKind.takesColumns(id));
                    List<Node> listed = named.isEmpty() && !all ? List.of() : calls.columns(id);
                    List<Mapping> columns = listed.stream()
                            .filter(column -> all || named.contains(column.text("Name")))
                            .map(column -> calls.columnMetadata(column, query).with(Keys.NAME, column.get("Name")))
                            .toList();
                    Map<String, String> ids = listed.stream()
                            .collect(toMap(
                                    column -> column.text("Id"),
                                    column -> column.text("Name"),
                                    (first, second) -> first));
                    return new Live(
                            id,
                            TableCalls.businessMetadata(table).with(Keys.COLUMNS, Sequence.of(columns)),
                            table.text("CreateTime"),
                            RunState.NEVER_STARTED,
                            List.of(),
                            ids);
                });
    }

    @Override
    public int readCost(Node spec) {
        int columns = new TableSpec(spec).columns().size();
        return columns == 0 ? 1 : 2 + columns;
    }

    @Override
    public List<String> obstacles(Intent intent) {
        if (intent.live().isEmpty()) {
            return List.of(
                    "DataWorks has no table with this id. Check the id, or wait until its metadata has been collected.");
        }
        Set<String> present = new LinkedHashSet<>(intent.live().get().parts().values());
        return new TableSpec(intent.target())
                .columns().names().stream()
                        .filter(name -> !present.contains(name))
                        .map(name -> "The table has no column " + quote(name) + ". "
                                + Wording.suggest(name, present, "Remove it from the annotation."))
                        .toList();
    }

    @Override
    public List<Step> update(Update edit) {
        List<Step> steps = new ArrayList<>();
        Mapping target = edit.target();
        if (edit.touches(TableSpec.README) || edit.touches(Keys.CUSTOM_ATTRIBUTES)) {
            Optional<String> readme =
                    Optional.of(new TableSpec(target).readme().text()).filter(text -> edit.touches(TableSpec.README));
            steps.addAll(TableCalls.updateTable(
                    edit.live().id(), readme, CustomValues.toApi(target, edit.changedKeys(Keys.CUSTOM_ATTRIBUTES))));
        }
        new TreeMap<>(edit.live().parts()).forEach((id, name) -> {
            if (edit.touches(Keys.COLUMNS, name)) {
                ColumnSpec column = new TableSpec(target).columns().named(name);
                Optional<String> description = Optional.of(column.description().text())
                        .filter(text -> edit.touches(Keys.COLUMNS, name, Keys.DESCRIPTION));
                steps.addAll(TableCalls.updateColumn(
                        id,
                        description,
                        CustomValues.toApi(
                                column.node(), edit.changedKeys(Keys.COLUMNS, name, Keys.CUSTOM_ATTRIBUTES))));
            }
        });
        return steps;
    }
}
