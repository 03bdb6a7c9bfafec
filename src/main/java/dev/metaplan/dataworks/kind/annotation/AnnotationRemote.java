package dev.metaplan.dataworks.kind.annotation;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.api.Call;
import dev.metaplan.dataworks.api.Client;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.catalog.CustomValues;
import dev.metaplan.dataworks.kind.catalog.Listings;
import dev.metaplan.dataworks.kind.catalog.TableCalls;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.remote.Edit;
import dev.metaplan.dataworks.remote.Found;
import dev.metaplan.dataworks.remote.Intent;
import dev.metaplan.dataworks.remote.Live;
import dev.metaplan.dataworks.remote.Query;
import dev.metaplan.dataworks.remote.Remote;
import dev.metaplan.dataworks.remote.RunState;
import dev.metaplan.dataworks.remote.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The calls for a native table's business metadata. None of them creates, alters or deletes a table. */
record AnnotationRemote(Client client) implements Remote {

    /** Live holds the columns that a spec names, under the spelling that the spec has. */
    @Override
    public Optional<Live> read(Query query) {
        String id = query.address().path();
        var calls = new TableCalls(client);
        return client.find(TableCalls.getTable(id), "Table", () -> new Listings(client).hasNativeTable(id))
                .map(table -> {
                    Set<String> named = query.mentioned().stream()
                            .flatMap(spec -> spec.get("columns").items().stream())
                            .map(column -> column.text("name"))
                            .collect(toSet());
                    boolean all = query.purpose() == Query.Purpose.IMPORT;
                    List<Node> listed = named.isEmpty() && !all ? List.of() : calls.columns(id);
                    List<Mapping> columns = listed.stream()
                            .filter(column -> all || named.contains(column.text("Name")))
                            .map(column -> calls.columnMetadata(column, query).with("name", column.get("Name")))
                            .toList();
                    Map<String, String> ids = listed.stream()
                            .collect(toMap(
                                    column -> column.text("Id"),
                                    column -> column.text("Name"),
                                    (first, second) -> first));
                    return new Live(
                            id,
                            TableCalls.businessMetadata(table).with("columns", Sequence.of(columns)),
                            "",
                            RunState.NEVER_STARTED,
                            List.of(),
                            ids);
                });
    }

    @Override
    public int readCost(Node spec) {
        int columns = spec.get("columns").items().size();
        return columns == 0 ? 1 : 2 + columns;
    }

    @Override
    public List<String> obstacles(Intent intent) {
        if (intent.live().isEmpty()) {
            return List.of(
                    "DataWorks has no table with this id. Check the id, or wait until its metadata has been collected.");
        }
        Collection<String> present = intent.live().get().parts().values();
        return intent.target().get("columns").items().stream()
                .map(column -> column.text("name"))
                .filter(name -> !present.contains(name))
                .map(name -> "The table has no column " + quote(name) + ". "
                        + Wording.suggest(name, present, "Remove it from the annotation."))
                .toList();
    }

    @Override
    public List<Step> update(Edit edit) {
        List<Step> steps = new ArrayList<>();
        Mapping target = edit.target();
        if (edit.touches("readme") || edit.touches(CustomValues.KEY)) {
            Optional<String> readme = Optional.of(target.text("readme")).filter(text -> edit.touches("readme"));
            steps.addAll(TableCalls.updateTable(
                    edit.live().id(), readme, CustomValues.toApi(target, edit.changedKeys(CustomValues.KEY))));
        }
        new TreeMap<>(edit.live().parts()).forEach((id, name) -> {
            if (edit.touches("columns", name)) {
                Node column = TableCalls.column(target, name);
                Optional<String> description = Optional.of(column.text("description"))
                        .filter(text -> edit.touches("columns", name, "description"));
                steps.addAll(TableCalls.updateColumn(
                        id,
                        description,
                        CustomValues.toApi(column, edit.changedKeys("columns", name, CustomValues.KEY))));
            }
        });
        return steps;
    }

    @Override
    public Call create(List<Resource> batch) {
        throw new IllegalStateException("An annotation is written by updating its table");
    }

    @Override
    public List<Call> delete(List<Found> batch) {
        throw new IllegalStateException("An annotation is removed by clearing its fields");
    }
}
