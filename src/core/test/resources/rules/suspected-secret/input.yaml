{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
comment: mysql://sync:made-up@db/shop
attributes:
  technicalMetadata.parameters: {jdbc.password: made-up, requirePassword: true}
columns:
  - {name: password, type: TEXT, comment: Salted hash}
