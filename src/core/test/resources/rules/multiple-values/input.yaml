{kind: EntityType, name: report, displayName: Report}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, entityTypes: [custom_entity-report]}
---
kind: Entity
type: report
name: daily
customAttributes: {steward: [ana, bo]}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: a}, {dataSourceName: b}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
