{kind: Database, type: mysql, instance: main, name: shop, dataSource: shop_mysql, external: true}
---
kind: Table
database: shop
name: orders
columns:
  - {name: id, type: BIGINT, primaryKey: true}
  - {name: amount, type: INT}
---
kind: Table
database: shop
name: events
columns:
  - {name: body, type: TEXT}
