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
  - ruleName: defineprimarykey
    ruleActionType: DefinePrimaryKey
    ruleTargetType: Table
    ruleExpression: {columns: [idd, AMOUNT, tag]}
  - ruleName: definepartitionkey
    ruleActionType: DefinePartitionKey
    ruleTargetType: Table
    ruleExpression: {columns: [day]}
  - ruleName: addcolumn
    ruleActionType: AddColumn
    ruleTargetType: Table
    ruleExpression: {columns: [{columnName: tag, columnValueType: Constant, columnValue: a}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [defineprimarykey, definepartitionkey, addcolumn]
---
kind: DIJob
name: undeclared_source
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: crm}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: defineprimarykey
    ruleActionType: DefinePrimaryKey
    ruleTargetType: Table
    ruleExpression: {columns: [anything]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [defineprimarykey]
