package dev.metaplan.dataworks.deploy.run;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Resources as a user writes them. A {@code §} stands for the number that keeps one test's names from another's. */
final class Specs {
    static final String FOUNDATION = """
            ---
            {kind: EntityType, name: lake§-table, displayName: Lake, extend: TABLE}
            ---
            {kind: EntityType, name: api§, displayName: API, attributeDefs: [{name: tier, type: STRING}, {name: team, type: STRING}]}
            ---
            {kind: Database, type: lake§, instance: main, name: shop}
            """;
    static final String STEWARD = """
            ---
            {kind: CustomAttribute, name: steward§, displayName: Steward, type: TEXT, entityTypes: [custom_lake§-table, custom_lake§-column, maxcompute-table, maxcompute-column]}
            """;
    static final String REALTIME = "RealtimeIncremental";
    static final String FULL_AND_REALTIME = "FullAndRealtimeIncremental";

    private Specs() {}

    /** The columns are names with commas between them, and {@code more} is further keys in flow style. */
    static String table(String name, String comment, String columns, String more) {
        return "---\n{kind: Table, database: shop, name: %s, comment: %s, columns: [%s], %s}\n"
                .formatted(
                        name,
                        comment,
                        Stream.of(columns.split(","))
                                .map(column -> "{name: " + column + ", type: BIGINT}")
                                .collect(joining(", ")),
                        more);
    }

    static String entity(String name, String more) {
        return "---\n{kind: Entity, type: api§, name: %s, %s}\n".formatted(name, more);
    }

    static String lineage(String name, String source, String destination) {
        return "---\n{kind: Lineage, name: %s, srcEntity: '%s', dstEntity: '%s'}\n"
                .formatted(name, source, destination);
    }

    static String annotation(String more) {
        return "---\n{kind: TableAnnotation, id: 'maxcompute-table:::dw§::sales', %s}\n".formatted(more);
    }

    static String job(String name, String migrationType, String description, String more) {
        return """
                ---
                {kind: DIJob, name: %s, migrationType: %s, description: %s,
                  sourceDataSourceType: MySQL, sourceDataSourceSettings: [{dataSourceName: shop_mysql}],
                  destinationDataSourceType: Hologres, destinationDataSourceSettings: [{dataSourceName: dw_holo}],
                  resourceSettings: {
                    realtimeResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2},
                    offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}},
                  tableMappings: [{sourceObjectSelectionRules: [{objectType: Database, expression: shop}, {objectType: Table, expression: orders}]}],
                  %s}
                """.formatted(name, migrationType, description, more);
    }

    /** A job's key for one alarm, {@code lagging}, whose token is the secret {@code DING}. */
    static String alarm(int threshold) {
        return """
                alarmRules: [{name: lagging, enabled: true, metricType: Delay,
                    triggerConditions: [{severity: Critical, duration: 10, threshold: %d}],
                    notificationSettings: {notificationChannels: [{severity: Critical, channels: [Ding]}],
                      notificationReceivers: [{receiverType: DingToken, receiverValues: ['${secret.DING}']}]}}],\
                """.formatted(threshold);
    }
}
