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
    ruleTargetType: Schema
    ruleExpression: {columns: [id]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [defineprimarykey]
