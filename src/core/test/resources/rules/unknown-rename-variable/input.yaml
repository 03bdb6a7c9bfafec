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
  - ruleName: r1
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: {expression: "${table}"}
  - ruleName: r2
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: {expression: "${srcTableName"}
  - ruleName: r3
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: {expression: "${srcTableName}", variables: [{variableName: "${srcTableName}", variableRules: [{from: a, to: b}]}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t1}
    transformationRules: [r1]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t2}
    transformationRules: [r2]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t3}
    transformationRules: [r3]
