{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: Orders
columns:
  - {name: orderId, type: INT}
---
kind: Table
database: shop
name: Legacy
columns:
  - {name: id, type: BIGINT}
