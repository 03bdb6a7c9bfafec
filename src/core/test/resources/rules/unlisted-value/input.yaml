{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, entityTypes: [starrocks-table]}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: PostgreSQL
destinationDataSourceType: analyticdb for mysql
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
jobSettings:
  runtimeSettings: [{name: runtime.offline.retries, value: 2}]
