{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
comment: [a, b]
attributes: VIEW
columns:
  - {name: id, type: INT, primaryKey: yes, position: first}
  - day
---
kind: Table
database: shop
name: items
columns: {name: id}
