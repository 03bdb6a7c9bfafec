{kind: EntityType, name: lake, displayName: Lake, extend: TABLE, attributeDefs: [{name: notes, type: TEXT, searchFilterEnabled: true}]}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, valueEnums: [a], searchFilterEnabled: true, entityTypes: ["*-table"]}
---
{kind: TableAnnotation, id: "mysql-table:rm::shop::orders", columns: [{name: id, description: Key}]}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql, dataSourceProperties: {connectionProperties: {database: shop}}}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: handledml
    ruleActionType: HandleDml
    ruleTargetType: Table
    ruleExpression: {dmlPolicies: [{dmlType: Insert, dmlAction: Filter, filterCondition: id > 1}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [handledml]
---
{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
---
kind: Entity
type: report
name: weekly
renamedFrom: entity/report/daily
