{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
attributes: {partitionKeys: [dat]}
columns:
  - {name: day, type: DATE}
  - {name: date, type: DATE, partitionKey: true}
