package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Resources as a user writes them, for tests of the flow of data. */
public final class Estates {
    public static final String PII =
            "- {kind: CustomAttribute, name: pii, displayName: P, type: ENUM, valueEnums: [P1, P2, P3, P4], entityTypes: ['*-table', '*-column']}\n";

    private Estates() {}

    /** An external database that is its own data source, with a native id. */
    public static String database(String name) {
        return "- {kind: Database, type: maxcompute, instance: main, name: %1$s, external: true, dataSource: %1$s, id: 'maxcompute-project:::%1$s'}\n"
                .formatted(name);
    }

    /** The name is like {@code shop.orders}, and a column like {@code phone} or {@code phone=P3}. The first column is the key. */
    public static String table(String name, String... columns) {
        return "- {kind: Table, database: %s, name: %s, columns: [%s]}\n"
                .formatted(
                        name.split("\\.", -1)[0],
                        name.split("\\.", -1)[1],
                        Stream.of(columns)
                                .map(column -> "{name: " + column.replaceFirst("=(.*)", ", customAttributes: {pii: $1}")
                                        + ", type: INT" + (column.equals(columns[0]) ? ", primaryKey: true}" : "}"))
                                .collect(joining(", ")));
    }

    /** Copies the tables that an expression matches to one table, or under their own names if that is empty. The renames are like {@code a>b}. */
    public static String job(
            String name, String source, String tables, String destination, String target, String... renames) {
        List<String> rules = new ArrayList<>();
        if (!target.isEmpty()) {
            rules.add("{ruleName: r0, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: "
                    + target + "}}");
        }
        if (renames.length > 0) {
            rules.add(Stream.of(renames)
                    .map(pair -> "{sourceColName: " + pair.replace(">", ", dstColName: ") + "}")
                    .collect(joining(
                            ", ",
                            "{ruleName: r1, ruleActionType: ColumnMapping, ruleTargetType: Table, ruleExpression: {columnMapping: [",
                            "]}}")));
        }
        return """
                - {kind: DIJob, name: %s, migrationType: RealtimeIncremental, sourceDataSourceType: MySQL, destinationDataSourceType: Hologres,
                   sourceDataSourceSettings: [{dataSourceName: %s}], destinationDataSourceSettings: [{dataSourceName: %s}],
                   resourceSettings: {realtimeResourceSettings: {resourceGroupIdentifier: g, requestedCu: 2}}, transformationRules: %s,
                   tableMappings: [{sourceObjectSelectionRules: [{objectType: Database, expressionType: Regex, expression: '.*'},
                     {objectType: Table, expressionType: Regex, expression: '%s'}], transformationRules: %s}]}
                """.formatted(
                        name,
                        source,
                        destination,
                        rules,
                        tables,
                        rules.stream().map(rule -> rule.substring(11, 13)).toList());
    }

    /** Each end is like {@code shop.orders} or {@code shop.orders.phone}, and is written as a native id. */
    public static String lineage(String name, String from, String to) {
        return "- {kind: Lineage, name: %s, srcEntity: '%s', dstEntity: '%s'}\n".formatted(name, id(from), id(to));
    }

    public static String id(String name) {
        String[] parts = name.split("\\.", -1);
        return "maxcompute-" + (parts.length == 2 ? "table" : "column") + ":::" + parts[0] + "::" + parts[1]
                + (parts.length == 2 ? "" : ":" + parts[2]);
    }

    public static String address(String name) {
        return (name.split("\\.", -1).length == 2 ? "table" : "column") + "/maxcompute/main/" + name.replace('.', '/');
    }
}
