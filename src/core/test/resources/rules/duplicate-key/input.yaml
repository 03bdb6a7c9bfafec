{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
comment: One
comment: Two
columns:
  - {name: id, type: BIGINT}
---
kind: Table
database: shop
name: items
comment: One
Comment: Two
columns:
  - {name: id, type: BIGINT}
---
kind: Table
database: shop
name: merged
columns:
  - &id {name: id, type: BIGINT}
  - {<<: *id, name: parent_id}
