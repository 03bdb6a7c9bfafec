kind: EntityType
name: lake-table
displayName: Lake
extend: TABLE
---
kind: Database
type: lake
instance: main
name: shop
dataSource: shop_mysql
---
kind: Table
database: shop
name: orders
comment: One row per order
columns:
  - {name: id, type: BIGINT, primaryKey: true}
  - {name: amount, type: INT}
