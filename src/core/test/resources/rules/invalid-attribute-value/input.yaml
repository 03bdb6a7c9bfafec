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
{kind: CustomAttribute, name: steward, displayName: Steward, type: ENUM, valueEnums: [ana, bo], entityTypes: [custom_entity-report]}
---
kind: Entity
type: report
name: daily
attributes:
  tier: Gold
  rows: 1,000
  share: 50%
  public: no
  launched: 2026-02-30
  regions: eu
  team: [a, b]
customAttributes: {steward: carl}
