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
name: r0
attributes: {launched: 03/04/2026}
---
kind: Entity
type: report
name: r1
attributes: {launched: 20260301}
---
kind: Entity
type: report
name: r2
attributes: {launched: 1772323200}
---
kind: Entity
type: report
name: r3
attributes: {launched: 2026-03-01}
---
kind: Entity
type: report
name: r4
attributes: {launched: 1772323200000}
