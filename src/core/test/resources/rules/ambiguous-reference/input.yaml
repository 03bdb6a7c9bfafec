{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: Database, type: lake, instance: backup, name: shop}
---
kind: Table
database: shop
name: orders
columns:
  - {name: id, type: BIGINT}
---
kind: Table
database: lake/main/shop
name: items
columns:
  - {name: id, type: BIGINT}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: rename
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: {expression: a}
  - ruleName: rename
    ruleActionType: Rename
    ruleTargetType: Schema
    ruleExpression: {expression: b}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [rename]
