kind: EntityType
name: report
displayName: Report
attributeDefs:
  - {name: tier, type: ENUM, allowedValues: [gold, silver]}
  - {name: rows, type: INT}
  - {name: share, type: FLOAT}
  - {name: public, type: BOOLEAN}
  - {name: launched, type: DATE}
  - {name: regions, type: ARRAY}
  - {name: profile, type: JSON}
  - {name: team, type: STRING}
---
kind: Entity
type: report
name: daily
attributes: {teir: gold, colour: red}
---
{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: Database, type: lake, instance: main, name: crm, attributes: {parentMetaEntityId: x}}
---
kind: Table
database: shop
name: orders
attributes: {technicalMetadata.locaton: x, columns: "[]"}
columns:
  - {name: id, Attributes: {type: INT, nullable: "true"}}
