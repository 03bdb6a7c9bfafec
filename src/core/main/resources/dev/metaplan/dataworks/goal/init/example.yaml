# Something to try things on. "environments: [local]" keeps it in the emulator.
kind: EntityType
environments: [local]
name: example-table
displayName: Example
extend: TABLE
---
kind: Database
environments: [local]
type: example
instance: main
name: example_shop
---
kind: Table
environments: [local]
database: example_shop
name: orders
comment: One row per order
columns:
  - name: id
    type: BIGINT
    primaryKey: true
  - name: amount
    type: DECIMAL(18,2)
    comment: In yuan
