{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
kind: Table
database: shop
name: orders
columns:
  - {name: amount, type: DECIMAL(10,2)}
  - {name: note, type: TEXT, comment: Short, plain text}
  - {name: fine, type: "DECIMAL(10,2)"}
