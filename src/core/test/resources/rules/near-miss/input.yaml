kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop}]
destinationDataSourceSettings: [{dataSourceName: store}]
resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 2}}
transformationRules:
  - {ruleName: ddl, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: "ods_${srcTableName}", varaibles: []}}
tableMappings:
  - sourceObjectSelectionRules: [{objectType: Database, expression: shop}, {objectType: Table, expression: orders}]
    transformationRules: [ddl]
jobSettings:
  runtimeSettings: [{name: runtime.offline.concurent, value: 4}]
