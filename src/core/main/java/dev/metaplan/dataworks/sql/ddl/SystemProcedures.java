package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.ddl.Alteration.ChangeColumn;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * SQL Server renames and describes through procedures.
 *
 * @param variables gives the text of an argument that is a variable
 */
public record SystemProcedures(ServerState session, Function<Tokens, String> variables) {
    public static final Phrases NAMES =
            new Phrases("sp_rename, sp_addextendedproperty, sp_updateextendedproperty, sp_dropextendedproperty");

    private static final List<String> LEVELS =
            List.of("@level0type", "@level0name", "@level1type", "@level1name", "@level2type", "@level2name");

    public void run(String procedure, Tokens arguments) {
        arguments.requireDecoded();
        switch (procedure) {
            case "sp_rename" -> rename(bind(arguments, Stream.of("@objname", "@newname", "@objtype")));
            case "sp_dropextendedproperty" ->
                describe(bind(arguments, Stream.concat(Stream.of("@name"), LEVELS.stream())));
            default -> describe(bind(arguments, Stream.concat(Stream.of("@name", "@value"), LEVELS.stream())));
        }
    }

    /** Arguments come by place or by name, and a bare word is a text. */
    private Map<String, String> bind(Tokens arguments, Stream<String> parameters) {
        List<String> names = parameters.toList();
        Map<String, String> values = new HashMap<>();
        List<Tokens> items = arguments.items();
        for (int i = 0; i < Math.min(items.size(), names.size()); i++) {
            Tokens item = items.get(i);
            String name = item.peek(1).is("=") ? item.take().keyword() : names.get(i);
            item.accept("=");
            if (!item.sees("null") && !item.sees("default")) {
                boolean isVariable = item.peek().keyword().startsWith("@");
                values.put(
                        name, isVariable ? variables.apply(item) : item.take().text());
            }
        }
        return values;
    }

    private void describe(Map<String, String> values) {
        String part = values.getOrDefault("@level2type", "");
        boolean ofSchema =
                values.getOrDefault("@level0type", "").equalsIgnoreCase("schema") && !values.containsKey("@level1type");
        if (!values.getOrDefault("@name", "").equalsIgnoreCase("MS_Description")
                || !(ofSchema || values.getOrDefault("@level1type", "").equalsIgnoreCase("table"))
                || !(part.isEmpty() || part.equalsIgnoreCase("column"))) {
            return;
        }
        String text = values.getOrDefault("@value", "");
        if (text.contains(Variables.GAP)) {
            throw new Unreadable("its text is known only when it runs");
        }
        String schema = values.getOrDefault("@level0name", "");
        if (ofSchema) {
            session.describe(session.scope.database(List.of(schema)), text);
            return;
        }
        String table = required(values, "@level1name");
        new Changes(session)
                .describe(
                        schema.isEmpty() || schema.contains(Variables.GAP) ? List.of(table) : List.of(schema, table),
                        part.isEmpty() ? "" : required(values, "@level2name"),
                        text);
    }

    private void rename(Map<String, String> values) {
        String sort = values.getOrDefault("@objtype", "").toLowerCase(Locale.ROOT);
        if (!List.of("", "object", "column").contains(sort)) {
            return;
        }
        List<String> path =
                Tokens.of(required(values, "@objname"), session.grammar).path();
        List<String> owner = path.subList(0, path.size() - 1);
        String old = path.get(path.size() - 1);
        String name = required(values, "@newname");
        Table table = sort.equals("column") ? null : session.find(path, true).orElse(null);
        if (Variables.areIn(old + name)) {
            session.doubtAll();
            throw new Unreadable("a name in it is known only when it runs");
        } else if (table != null) {
            String checked = session.scope.name(List.of(name)).name();
            session.rename(table, new TableName(table.name.database(), checked));
        } else if (!owner.isEmpty() && (sort.equals("column") || (sort.isEmpty() && hasColumn(owner, old)))) {
            new Changes(session).change(owner, ChangeColumn.renaming(old, name, false));
        } else {
            session.keys.rename(old, name);
        }
    }

    private boolean hasColumn(List<String> table, String column) {
        return session.find(table, true)
                .flatMap(found -> found.columns.find(column))
                .isPresent();
    }

    private static String required(Map<String, String> values, String name) {
        String value = values.get(name);
        if (value == null) {
            throw new Unreadable("it lacks " + name);
        }
        return value;
    }
}
