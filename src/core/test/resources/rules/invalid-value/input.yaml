{kind: CustomAttribute, name: steward, displayName: Steward, type: TXT, entityTypes: ["*-table"]}
---
{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: CustomAttribute, name: owner, displayName: Steward, type: TEXT, entityTypes: [lake-table, custom_entity-lake-table]}
---
kind: Table
database: shop
name: orders
customAttributes: {owner: ana}
renamedFrom: old
columns:
  - {name: id, type: INT, position: 0}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: Hologres
destinationDataSourceType: Kafka
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: addcolumn
    ruleActionType: AddColumn
    ruleTargetType: Table
    ruleExpression: {columns: [{columnName: at, columnValueType: Variable, columnValue: "${EXECUTE_TIME}"}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [addcolumn]
jobSettings:
  runtimeSettings: [{name: runtime.offline.concurrent, value: 0}]
  channelSettings: {destinationChannelSettings: {writeMode: replay}}
