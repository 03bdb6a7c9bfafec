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
    ruleActionType: DefineIncrementalCondition
    ruleTargetType: Table
    ruleExpression: {where: "id >"}
  - ruleName: r2
    ruleActionType: DefineIncrementalCondition
    ruleTargetType: Table
    ruleExpression: {where: "WHERE id > 0"}
  - ruleName: r3
    ruleActionType: DefineIncrementalCondition
    ruleTargetType: Table
    ruleExpression: {where: "day = '${bizdate}' AND id > ${last}"}
  - ruleName: r4
    ruleActionType: DefineIncrementalCondition
    ruleTargetType: Table
    ruleExpression: {where: "at >= DATE_SUB(NOW(), INTERVAL 1 DAY)"}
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
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t4}
    transformationRules: [r4]
