{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
columns:
  - {name: id, type: INT}
  - {name: day, type: DATE, position: 1}
