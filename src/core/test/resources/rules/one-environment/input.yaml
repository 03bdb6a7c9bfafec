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
attributes:
  tier: ${var.tier}
  rows: ${var.rows}
