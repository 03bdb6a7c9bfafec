{kind: EntityType, name: report, displayName: Report, attributeDefs: [{name: rows, type: INT, allowedValues: [1]}]}
---
kind: DIJob
name: sync
migrationType: RealtimeIncremental
sourceDataSourceType: Hologres
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  realtimeResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: handledml
    ruleActionType: HandleDml
    ruleTargetType: Table
    ruleExpression: {dmlPolicies: [{dmlType: Delete, dmlAction: Ignore, filterCondition: id > 1}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [handledml]
projectId: 7
jobSettings:
  runtimeSettings: [{name: runtime.offline.speed.limit.mb, value: 10}]
  channelSettings: {destinationChannelSettings: {keyColumns: [id]}}
alarmRules:
  - name: lag
    metricType: Delay
    enabled: true
    triggerConditions: [{severity: Critical, threshold: 60, ddlTypes: [ALTERADDCOLUMN]}]
    notificationSettings:
      notificationChannels: [{severity: Critical, channels: [Ding]}]
      notificationReceivers: [{receiverType: DingToken, receiverValues: ["${secret.DING}"]}]
