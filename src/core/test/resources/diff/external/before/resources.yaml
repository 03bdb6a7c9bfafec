kind: CustomAttribute
name: tier
displayName: Tier
type: ENUM
valueEnums: [gold, silver]
entityTypes: [custom_entity-report]
---
kind: EntityType
name: report
displayName: Report
attributeDefs:
  - {name: owner, type: STRING}
  - {name: pages, type: INT}
---
kind: Entity
type: report
name: sales
external: true
attributes: {owner: finance}
customAttributes: {tier: gold}
---
kind: Database
type: mysql
external: true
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
