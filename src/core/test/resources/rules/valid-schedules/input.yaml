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
    ruleExpression: {cronExpress: "00 30 05 * * ?"}
  - ruleName: r2
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00/10 * * * ?"}
  - ruleName: r3
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00-59/5 1-23 * * ?"}
  - ruleName: r4
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 10 00 1 1-12/3 ?"}
  - ruleName: r5
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 05 00 * * 2,5"}
  - ruleName: r6
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 00 * * ?"}
  - ruleName: r7
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 ? JAN-MAR mon-FRI"}
  - ruleName: r8
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 L * ?"}
  - ruleName: r9
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 29 2 ?"}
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
