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
    ruleExpression: {expression: everything}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expressionType: Regex, expression: orders|events}
    transformationRules: [rename]
---
kind: DIJob
name: shards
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
    ruleExpression: {expression: logs}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expressionType: Regex, expression: log_.*}
    transformationRules: [rename]
---
kind: Table
database: shop
name: log_1
columns:
  - {name: id, type: BIGINT}
---
kind: Table
database: shop
name: log_2
columns:
  - {name: id, type: BIGINT}
