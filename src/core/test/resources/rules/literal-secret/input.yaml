kind: DIJob
name: sync
migrationType: RealtimeIncremental
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceProperties: {connectionProperties: {username: sync, password: made-up}}}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  realtimeResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
alarmRules:
  - name: lag
    metricType: Delay
    enabled: true
    triggerConditions: [{severity: Critical, threshold: 60}]
    notificationSettings:
      notificationChannels: [{severity: Critical, channels: [Ding]}]
      notificationReceivers: [{receiverType: DingToken, receiverValues: [made-up]}]
---
kind: DIJob
name: in_string
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceProperties: {connectionProperties: '{"password": "made-up"}'}}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
