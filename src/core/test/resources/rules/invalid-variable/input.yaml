{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
comment: ${var.loop}
---
kind: Entity
type: report
name: weekly
comment: In ${var.regions}
---
kind: Entity
type: report
name: monthly
comment: For ${var.team
---
kind: Entity
type: report
name: yearly
attributes:
  ${var.key}: x
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceProperties: {connectionProperties: {password: "${secret.DB-PASSWORD}"}}}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
