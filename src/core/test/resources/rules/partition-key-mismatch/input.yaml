{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
attributes: {partitionKeys: id}
columns:
  - {name: id, type: INT}
  - {name: day, type: DATE, partitionKey: true}
