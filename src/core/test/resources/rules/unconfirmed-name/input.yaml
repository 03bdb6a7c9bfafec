{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: "rm-1.db", name: shop}
---
kind: Table
database: shop
name: orders
columns:
  - {name: _id, type: INT}
  - {name: 金额, type: INT}
  - {name: "a:b", type: INT}
---
{kind: Table, database: shop, name: events, columns: [{name: _id, type: INT}]}
