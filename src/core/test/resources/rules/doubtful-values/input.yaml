{kind: EntityType, name: report, displayName: Report, attributeDefs: [{name: years, displayName: Years, type: ARRAY}]}
---
{kind: Entity, type: report, name: numbers, attributes: {years: [2025, 2026]}}
---
{kind: Entity, type: report, name: in_a_string, attributes: {years: "[2025]"}}
---
{kind: Entity, type: report, name: texts, attributes: {years: ["2025", now]}}
---
{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: Table, database: shop, name: orders, columns: [{name: id, type: INT}], attributes: {technicalMetadata.parameters: "[draft] keep 30 days"}}
---
kind: DIJob
name: sync
migrationType: OfflineIncremental
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
  scheduleResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
jobSettings:
  channelSettings: {destinationChannelSettings: {conflictMode: replace}}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
      - {objectType: Table, expression: refunds}
      - {objectType: Table, expression: coupons}
    transformationRules: [nightly]
transformationRules:
  - ruleName: nightly
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "0 0 2 * * ?", cycleType: daily}
