{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, entityTypes: ["*-table"]}
---
kind: Table
database: shop
name: orders
customAttributes: {steward: ana}
columns:
  - {name: id, type: BIGINT}
---
kind: Table
database: shop
name: items
customAttributes: {steward: bo}
columns:
  - {name: id, type: BIGINT}
---
{kind: TableAnnotation, id: "maxcompute-table:::dw::orders", customAttributes: {steward: ana}}
