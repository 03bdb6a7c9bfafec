kind: DIJob
name: sync
migrationType: RealtimeIncremental
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql, dataSourceProperties: {timezone: Asia/Shangai}}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  realtimeResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 1.2}
transformationRules:
  - ruleName: handledml
    ruleActionType: HandleDml
    ruleTargetType: Table
    ruleExpression: {dmlPolicies: [{dmlType: Update, dmlAction: LogicalDelete}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [handledml]
jobType: DatabaseOfflineMigration
jobSettings:
  cycleScheduleSettings: {cycleMigrationType: Full, scheduleParameters: bizdate}
alarmRules:
  - name: lag
    metricType: Delay
    description: Late
    triggerConditions: [{severity: Critical}]
    notificationSettings:
      notificationChannels: [{severity: Critical, channels: [Mail]}]
      notificationReceivers: [{receiverType: DingToken, receiverValues: ["${secret.DING}"]}]
