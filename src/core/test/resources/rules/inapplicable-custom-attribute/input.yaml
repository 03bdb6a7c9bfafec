{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, entityTypes: [custom_lake-table]}
---
kind: Table
database: shop
name: orders
customAttributes: {steward: ana}
columns:
  - {name: id, type: INT, customAttributes: {steward: ana}}
