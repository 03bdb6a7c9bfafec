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
  - ruleName: first
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: {expression: a}
  - ruleName: second
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: {expression: b}
  - ruleName: schema
    ruleActionType: Rename
    ruleTargetType: Schema
    ruleExpression: {expression: c}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [first, second, schema]
