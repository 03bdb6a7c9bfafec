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
    ruleExpression: {cronExpress: "30 05 * * *"}
  - ruleName: r2
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 60 05 * * ?"}
  - ruleName: r3
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 24 * * ?"}
  - ruleName: r4
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 32 13 ?"}
  - ruleName: r5
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 * * 8"}
  - ruleName: r6
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 ? 05 * * *"}
  - ruleName: r7
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00/0 * * * ?"}
  - ruleName: r8
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 30 FEB ?"}
  - ruleName: r9
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 5L * ?"}
  - ruleName: r10
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 1,? * *"}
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
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t5}
    transformationRules: [r5]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t6}
    transformationRules: [r6]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t7}
    transformationRules: [r7]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t8}
    transformationRules: [r8]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t9}
    transformationRules: [r9]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: t10}
    transformationRules: [r10]
