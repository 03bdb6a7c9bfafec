kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
  scheduleResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: r1
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 */4 * * * ?"}
  - ruleName: r2
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00,30 00 05 * * ?"}
  - ruleName: r3
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00,58 * * * ?"}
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
