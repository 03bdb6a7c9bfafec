kind: EntityType
name: lake-table
displayName: Lake
extend: TABLE
---
kind: Database
type: lake
instance: main
name: shop
dataSource: shop_mysql
---
kind: Table
database: shop
name: orders
comment: One row per order
columns:
  - {name: id, type: BIGINT, primaryKey: true}
  - {name: amount, type: INT}
---
kind: Table
database: shop
name: refunds
columns:
  - {name: id, type: BIGINT, primaryKey: true}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw_holo}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 2}
transformationRules:
  - ruleName: prefix
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression:
      expression: ods_${srcTableName}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Table, expression: orders}
    transformationRules: [prefix]
