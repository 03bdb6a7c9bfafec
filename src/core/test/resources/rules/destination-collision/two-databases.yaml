kind: DIJob
name: flat
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: MaxCompute
sourceDataSourceSettings: [{dataSourceName: crm_mysql}]
destinationDataSourceSettings: [{dataSourceName: odps}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - {ruleName: rename, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: arc_people}}
tableMappings:
  - sourceObjectSelectionRules: [{objectType: Table, expression: people}]
    transformationRules: [rename]
---
kind: DIJob
name: schemas
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: crm_mysql}]
destinationDataSourceSettings: [{dataSourceName: holo}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - {ruleName: rename, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: arc_people}}
tableMappings:
  - sourceObjectSelectionRules: [{objectType: Table, expression: people}]
    transformationRules: [rename]
---
kind: DIJob
name: topic
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Kafka
sourceDataSourceSettings: [{dataSourceName: crm_mysql}]
destinationDataSourceSettings: [{dataSourceName: kafka}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - {ruleName: rename, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: changes}}
tableMappings:
  - sourceObjectSelectionRules: [{objectType: Table, expression: people}]
    transformationRules: [rename]
---
- {kind: Database, type: mysql, instance: main, name: east, dataSource: crm_mysql, external: true}
- {kind: Database, type: mysql, instance: main, name: west, dataSource: crm_mysql, external: true}
- {kind: Table, database: east, name: people, columns: [{name: id, type: INT}]}
- {kind: Table, database: west, name: people, columns: [{name: email, type: TEXT}]}
