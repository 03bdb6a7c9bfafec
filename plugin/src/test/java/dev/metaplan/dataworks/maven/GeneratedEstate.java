package dev.metaplan.dataworks.maven;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A project of tables with 20 columns, a file each, 500 to a database, and one job for each 50. */
final class GeneratedEstate {
    private static final List<String> TYPES = List.of("BIGINT", "VARCHAR(64)", "DECIMAL(18,2)", "DATETIME");

    private static final String SETTINGS = """
            vars: {group: Serverless_res_group_1_1}
            environments:
              dev: {region: cn-shanghai, projectId: 10000, catalog: false}
              prod:
                region: cn-shanghai
                projectId: 10001
                endpoint: %s
                callsPerSecond: %d
                vars: {group: Serverless_res_group_1_2}
            """;

    private static final String DEFINITIONS = """
            - {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
            - {kind: CustomAttribute, name: owner, displayName: Owner, type: TEXT, entityTypes: [custom_lake-table]}
            """;

    private static final String DATABASE = "- {kind: Database, type: lake, instance: main, name: shop}\n";
    private static final String JOB = """
            kind: DIJob
            name: sync_%d
            migrationType: RealtimeIncremental
            sourceDataSourceType: MySQL
            destinationDataSourceType: Hologres
            sourceDataSourceSettings:
              - dataSourceName: shop_mysql
            destinationDataSourceSettings:
              - dataSourceName: dw_holo
            resourceSettings:
              realtimeResourceSettings:
                resourceGroupIdentifier: ${var.group}
                requestedCu: 2
            transformationRules:
              - ruleName: prefix
                ruleActionType: Rename
                ruleTargetType: Table
                ruleExpression:
                  expression: ods_${srcTableName}
            tableMappings:
              - sourceObjectSelectionRules:
                  - {objectType: Database, expression: db_%d}
                  - {objectType: Table, expressionType: Regex, expression: g%d_.*}
                transformationRules: [prefix]
            """;

    private GeneratedEstate() {}

    static UserProject write(Path folder, int tables, URI endpoint, int callsPerSecond) throws IOException {
        var project = new UserProject(folder).withPom();
        String root = "src/main/dataworks/";
        project.write(root + "dataworks.yaml", SETTINGS.formatted(endpoint, callsPerSecond))
                .write(root + "definitions.yaml", DEFINITIONS);
        for (int i = 0; i < tables; i++) {
            if (i % 500 == 0) {
                project.write(
                        root + "db_%d/database.yaml".formatted(i / 500),
                        "{kind: Database, type: lake, instance: main, name: db_%d, dataSource: shop_mysql}"
                                .formatted(i / 500));
            }
            if (i % 50 == 0) {
                project.write(root + "jobs/sync_%d.yaml".formatted(i / 50), JOB.formatted(i / 50, i / 500, i / 50));
            }
            project.write(root + fileOf(i), table(i));
        }
        project.commit().git("gc", "--quiet");
        return project;
    }

    /** Classifies one column of each table, and commits. The policy requires that, and follows each through its job. */
    static UserProject classified(UserProject project, int tables, boolean withPolicy) throws IOException {
        for (int i = 0; i < tables; i++) {
            project.edit(fileOf(i), "  - name: column_1\n", "  - name: column_1\n    customAttributes: {pii: P3}\n");
        }
        String policy = """
            conventions:
              require: [{addresses: [table/**], columns: column_1, customAttributes: [pii], external: true}]
              flows: [{columnsWith: {pii: [P3]}, only: [dw_*]}]
            """;
        project.write(
                        "src/main/dataworks/pii.yaml",
                        "{kind: CustomAttribute, name: pii, displayName: PII, type: ENUM, valueEnums: [P1, P3], entityTypes: [custom_lake-column]}")
                .edit("dataworks.yaml", "environments:", (withPolicy ? policy : "") + "environments:")
                .commit()
                .git("gc", "--quiet");
        return project;
    }

    /** Makes it a reactor whose modules all have its files and its artifactId, and so share one cache. */
    static UserProject asModules(UserProject project, int count) throws IOException {
        String pom = project.read("pom.xml");
        String sources =
                "<properties><dataworks.sourceDirectory>../src/main/dataworks</dataworks.sourceDirectory></properties>";
        var modules = new StringBuilder();
        for (int i = 0; i < count; i++) {
            project.write(
                    "m" + i + "/pom.xml",
                    pom.replace("com.example", "team" + i).replace("<build>", sources + "<build>"));
            modules.append("<module>m").append(i).append("</module>");
        }
        return project.write(
                "pom.xml",
                pom.replace(">dataworks<", ">pom<")
                        .replaceFirst("(?s)<build>.*</build>", "<modules>" + modules + "</modules>"));
    }

    /** 512 tables of 44 columns, with an uncommitted edit of their comment. */
    static UserProject shards(Path folder, boolean asOneDeclaration) throws IOException {
        var project = new UserProject(folder)
                .withPom()
                .variable("MAVEN_OPTS", "-Xmx512m")
                .write("src/main/dataworks/definitions.yaml", DEFINITIONS + DATABASE);
        for (String comment : List.of("Orders", "Edited")) {
            if (asOneDeclaration) {
                project.write("src/main/dataworks/all.yaml", "forEach: {n: 0..511}\n" + wide("t${each.n}", comment));
            } else {
                IntStream.range(0, 512)
                        .forEach(i -> project.write("src/main/dataworks/t" + i + ".yaml", wide("t" + i, comment)));
            }
            if (comment.equals("Orders")) {
                project.commit();
            }
        }
        return project;
    }

    /** One table of 44 columns. The keys of notInConsole have spaces between them. */
    static UserProject wideTable(Path folder, URI endpoint, String notInConsole) throws IOException {
        String setting = Stream.of(notInConsole.split(" ", -1))
                .filter(key -> !key.isEmpty())
                .map(key -> key + ": table/**")
                .collect(joining(", ", "notInConsole: {", "}\n"));
        return new UserProject(folder)
                .withPom()
                .write(
                        "src/main/dataworks/dataworks.yaml",
                        SETTINGS.formatted(endpoint, 100_000) + setting + "allow: [{replace: table/**}]\n")
                .write("src/main/dataworks/definitions.yaml", DEFINITIONS + DATABASE)
                .write("src/main/dataworks/all.yaml", wide("orders", "Orders"))
                .commit();
    }

    private static String wide(String name, String comment) {
        return "kind: Table\ndatabase: shop\nname: %s\ncomment: %s\ncolumns:\n".formatted(name, comment)
                + IntStream.range(0, 44)
                        .mapToObj("  - name: column_%d\n    type: BIGINT\n    comment: A column\n"::formatted)
                        .collect(joining());
    }

    static String fileOf(int table) {
        return "db_%d/g%d_t%d.yaml".formatted(table / 500, table / 50, table);
    }

    private static String table(int number) {
        var text = new StringBuilder(
                "kind: Table\ndatabase: db_%d\nname: g%d_t%d\ncomment: Table %d\ncustomAttributes:\n  owner: team_%d\ncolumns:\n"
                        .formatted(number / 500, number / 50, number, number, number % 7));
        for (int i = 0; i < 20; i++) {
            text.append("  - name: column_%d\n    type: %s\n    comment: Column %d of table %d\n"
                            .formatted(i, TYPES.get(i % TYPES.size()), i, number))
                    .append(i == 0 ? "    primaryKey: true\n" : "");
        }
        return text.toString();
    }
}
