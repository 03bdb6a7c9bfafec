{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: EntityType, name: Report, displayName: Report}
---
{kind: EntityType, name: entity-table, displayName: Entity, extend: TABLE}
---
kind: Table
database: shop
name: order-items
columns:
  - {name: "a/b", type: INT}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: ENUM, valueEnums: ["a,b"], entityTypes: ["*-table"]}
---
{kind: TableAnnotation, id: orders}
---
{kind: Lineage, name: flow, srcEntity: orders, dstEntity: "mysql-table:rm::shop::t", task: {type: airflow}}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop-mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
