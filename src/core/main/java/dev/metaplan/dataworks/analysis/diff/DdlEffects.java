package dev.metaplan.dataworks.analysis.diff;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** What the readers of a table do when its change arrives as DDL. */
final class DdlEffects {
    private static final int COLUMNS_NAMED = 5;

    private DdlEffects() {}

    static Change explain(Change change, List<Resource> readers) {
        Change explained = change;
        for (Map.Entry<String, List<String>> statement : readers.isEmpty()
                ? Set.<Map.Entry<String, List<String>>>of()
                : statements(change).entrySet()) {
            String type = statement.getKey();
            String what = type
                    + (statement.getValue().isEmpty() ? "" : " " + Wording.some(statement.getValue(), COLUMNS_NAMED));
            String doubt = switch (type) {
                case "RenameColumn" -> "If the source renames the column, ";
                case "CreateTable" -> "If the table is new at the source, ";
                case "DropTable" -> "If the table is dropped at the source, ";
                default -> "";
            };
            for (Resource reader : readers) {
                Reviewed.Reaction reaction = Reviewed.of(Kinds.of(reader.address()))
                        .reaction(reader.spec(), type, what)
                        .orElse(null);
                if (reaction != null) {
                    explained = explained.with(
                            reaction.isRisk() ? Remark.Topic.RISK : Remark.Topic.EFFECT,
                            doubt + quote(reader.address().toString()) + " " + reaction.text());
                }
            }
        }
        return explained;
    }

    /** Each sort of statement, with the columns that it is about. */
    private static Map<String, List<String>> statements(Change change) {
        if (change.action() == Action.CREATE || change.action() == Action.DELETE) {
            return Map.of(change.action() == Action.CREATE ? "CreateTable" : "DropTable", List.of());
        }
        Map<String, List<String>> statements = new TreeMap<>();
        Map<Node, String> dropped = new HashMap<>();
        List<FieldChange> fields = change.action() == Action.ADOPT
                ? List.of()
                : change.fields().stream()
                        .filter(field ->
                                field.isUnder(Keys.COLUMNS) && field.steps().size() > 1)
                        .toList();
        BiConsumer<String, String> add = (type, columns) ->
                statements.computeIfAbsent(type, any -> new ArrayList<>()).add(columns);
        for (FieldChange field : fields) {
            String column = quote(field.steps().get(1));
            if (field.steps().size() == 2) {
                add.accept(field.after().isAbsent() ? "DropColumn" : "AddColumn", column);
                dropped.put(new ColumnSpec(field.before()).position(), column);
            } else if (field.steps().get(2).equals(Keys.TYPE)) {
                add.accept("ModifyColumn", column);
            }
        }
        // In files, a rename looks like one column that goes and another that comes in its place.
        for (FieldChange field : fields) {
            Node position = new ColumnSpec(field.after()).position();
            if (field.steps().size() == 2 && position.isKnown() && dropped.containsKey(position)) {
                add.accept(
                        "RenameColumn",
                        dropped.get(position) + " to " + quote(field.steps().get(1)));
            }
        }
        return statements;
    }
}
