package dev.metaplan.dataworks.maven;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Estates that are large in one way, for the benchmark to run at two sizes. */
enum GrowthCase {
    WIDE_TABLE("Deploy a changed type in a table of %,d columns", 1000, size -> table("db_0", "wide", size)),
    MAPPINGS(
            "Diff a job with %,d mappings, each with its own rule",
            500,
            size -> tables(size)
                    + job(
                            "sync",
                            repeat(size, GrowthCase::rule),
                            repeat(size, i -> mapping("db_0", "expression: t" + i, "r" + i)))),
    MISSING_ENDS(
            "Validate %,d lineage ends that name no table, and as many tables",
            300, size -> tables(size) + repeat(size, i -> lineage(i, (i % 2 == 0 ? "tt" : "missing_") + i))),
    ENVIRONMENTS("Diff 5,000 tables and 100 jobs in %,d environments", 2, size -> databasesWithJobs(100, 50)),
    SELECT_ALL(
            "Diff %,d jobs that select `.*`, each in a database of 5 tables", 200, size -> databasesWithJobs(size, 5)),
    LINEAGE(
            "Diff %,d lineage edges, all renamed, and as many tables",
            200, size -> tables(size) + repeat(size, i -> lineage(i, "t" + (i + 1) % size)));

    private static final String FOUNDATION =
            "- {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}\n" + database("db_0");

    private final String title;
    private final int size;

    @SuppressWarnings("ImmutableEnumChecker")
    private final IntFunction<String> resources;

    GrowthCase(String title, int size, IntFunction<String> resources) {
        this.title = title;
        this.size = size;
        this.resources = resources;
    }

    String title() {
        return title.formatted(size);
    }

    /** A committed project, at a multiple of the case's size. */
    UserProject write(Path folder, int times, URI endpoint) throws IOException {
        String environments =
                "vars: {group: g}\nenvironments:\n  prod: {region: cn-shanghai, projectId: 10001, callsPerSecond: 100000, endpoint: '"
                        + endpoint + "'}\n"
                        + repeat(
                                this == ENVIRONMENTS ? size * times - 1 : 0,
                                i -> "  e%d: {region: cn-shanghai, projectId: %d, catalog: false, vars: {group: g%d}}\n"
                                        .formatted(i, i + 1, i));
        return new UserProject(folder)
                .withPom()
                .write("src/main/dataworks/dataworks.yaml", environments)
                .write("src/main/dataworks/all.yaml", FOUNDATION + resources.apply(size * times))
                .commit();
    }

    /** Makes the change whose diff or deploy is timed. */
    UserProject change(UserProject project) throws IOException {
        return switch (this) {
            case WIDE_TABLE, ENVIRONMENTS, SELECT_ALL ->
                project.edit("all.yaml", "{name: c1, type: INT}", "{name: c1, type: BIGINT}");
            case MAPPINGS -> project.edit("all.yaml", "expression: ods_", "expression: raw_");
            case LINEAGE -> project.edit("all.yaml", "name: edge_", "name: link_");
            case MISSING_ENDS -> project;
        };
    }

    private static String repeat(int times, IntFunction<String> text) {
        return IntStream.range(0, times).mapToObj(text).collect(joining());
    }

    private static String database(String name) {
        return "- {kind: Database, type: lake, instance: main, name: " + name + ", dataSource: shop_mysql}\n";
    }

    private static String tables(int number) {
        return repeat(number, i -> table("db_0", "t" + i, 3));
    }

    private static String table(String database, String name, int columns) {
        return "- kind: Table\n  database: %s\n  name: %s\n  columns:\n  - {name: id, type: INT, primaryKey: true}\n"
                        .formatted(database, name)
                + repeat(columns - 1, i -> "  - {name: c" + i + ", type: INT}\n");
    }

    private static String databasesWithJobs(int databases, int tables) {
        return repeat(
                databases,
                d -> database("d" + d)
                        + repeat(tables, i -> table("d" + d, "t" + i, 3))
                        + job("sync_" + d, rule(0), mapping("d" + d, "expressionType: Regex, expression: .*", "r0")));
    }

    private static String lineage(int number, String destination) {
        return "- {kind: Lineage, name: edge_%d, task: {id: task}, srcEntity: table/lake/main/db_0/t%d, dstEntity: table/lake/main/db_0/%s}\n"
                .formatted(number, number, destination);
    }

    private static String rule(int number) {
        return "  - ruleName: r%d\n    ruleActionType: Rename\n    ruleTargetType: Table\n    ruleExpression:\n      expression: ods_%d_${srcTableName}\n"
                .formatted(number, number);
    }

    private static String mapping(String database, String table, String rule) {
        return "  - {sourceObjectSelectionRules: [{objectType: Database, expression: %s}, {objectType: Table, %s}], transformationRules: [%s]}\n"
                .formatted(database, table, rule);
    }

    private static String job(String name, String rules, String mappings) {
        return """
        - kind: DIJob
          name: %s
          migrationType: RealtimeIncremental
          sourceDataSourceType: MySQL
          destinationDataSourceType: Hologres
          sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
          destinationDataSourceSettings: [{dataSourceName: dw_holo}]
          resourceSettings: {realtimeResourceSettings: {resourceGroupIdentifier: "${var.group}", requestedCu: 2}}
          transformationRules:
        %s  tableMappings:
        %s""".formatted(name, rules, mappings);
    }
}
