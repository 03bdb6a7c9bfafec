package dev.metaplan.dataworks.goal.editing;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.home.Slot;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.dictionary.ValueEdits;
import dev.metaplan.dataworks.exchange.edit.Editor;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.exchange.importing.NewFiles;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How a sheet and {@code propagate} save comments and attribute values. The project was loaded with {@code local} as its target. */
public record ValueWriting(Invocation invocation, Project project, Environment environment) {

    /** Each group is applied whole or not at all. What can reach no service is named. */
    public ValueEdits save(List<Map<Slot, String>> groups, boolean writes) {
        var editor = new Editor(invocation.workspace(), invocation.sources(), project);
        ValueEdits edits = ValueEdits.of(groups, project, environment.name(), editor);
        if (!environment.catalog() && !edits.annotations().isEmpty()) {
            throw new Failure("The values need new annotations, and " + quote(environment.name())
                    + " deploys no catalog. Name an environment that does with dataworks.env.");
        }
        if (writes) {
            // New files first: a value that moves is then never in neither place.
            var files = new NewFiles(invocation.sources(), ImportMode.ADD_ONLY, invocation.log()::warn);
            edits.annotations().forEach((address, spec) -> {
                Kind kind = Kinds.of(address);
                Mapping directives = Mapping.empty()
                        .with(Keys.ENVIRONMENTS, NewFiles.environments(kind, environment, project.settings()));
                files.add(address, Tidying.plain(kind, spec.with(Keys.ID, address.path())), directives);
            });
            new SourceWriter(invocation.sources()).write(edits.rewrite());
        }
        Estate estate = project.estate(environment.name());
        Map<String, Integer> undeployed = new TreeMap<>();
        groups.stream()
                .filter(group -> environment.catalog() && !edits.refused().containsKey(group))
                .flatMap(group -> group.entrySet().stream())
                .filter(edit -> !edit.getValue().isEmpty())
                .flatMap(edit -> edit.getKey().whyUndeployed(estate).stream())
                .forEach(reason -> undeployed.merge(reason, 1, Integer::sum));
        undeployed.forEach((reason, values) ->
                invocation.warn("Kept in the files, and not deployed: " + count(values, "value") + ". " + reason));
        return edits;
    }
}
