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
  - ruleName: rename
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: '{"expression":"${srcDatasoureName}"}'
  - ruleName: addcolumn
    ruleActionType: AddColumn
    ruleTargetType: Table
    ruleExpression: {columns: [{columnName: tag, valueType: Constant, columnValue: a}]}
  - ruleName: definecycleschedulesettings
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: " * * * * * *", cycleType: "1"}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [rename, addcolumn, definecycleschedulesettings]
jobSettings:
  DDLHandlingSettings: [{Type: Insert, Action: Ignore}]
---
kind: DIJob
name: rule_names
migrationType: RealtimeIncremental
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  realtimeResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: defineprimarykey
    ruleActionType: DefinePrimaryKey
    ruleTargetType: Table
    ruleExpression: {columns: [body]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: events}
    TransformationRuleNames: [defineprimarykey]
---
kind: DIJob
name: seven_fields
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceProperties: {connectionProperties: '{"instanceId": "rm-1" "database": "shop"}'}}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
  scheduleResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: definecycleschedulesettings
    ruleActionType: DefineCycleScheduleSettings
    ruleTargetType: Table
    ruleExpression: {cronExpress: "00 00 05 * * ? *"}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [definecycleschedulesettings]
---
kind: DIJob
name: misspelt
migrationType: Fulllandrealtimeincremental
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
---
kind: DIJob
name: misspelt_too
migrationType: Offflineincremental
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
---
kind: DIJob
name: filler
migrationType: api_Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
jobSettings:
  ChannelSettings: "1"
  CycleScheduleSettings: {CycleMigrationType: "2"}
