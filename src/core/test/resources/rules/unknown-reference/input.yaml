{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shpo
name: orders
columns:
  - {name: id, type: BIGINT}
---
kind: Table
database: shop
name: items
customAttributes: {stewart: ana}
columns:
  - {name: id, type: BIGINT}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, entityTypes: [custom_lake-table, custom_entity-api]}
---
kind: Entity
type: report
name: daily
---
{kind: Lineage, name: flow, srcEntity: column/lake/main/shop/items/idd, dstEntity: table/lake/main/shop/itmes}
