{kind: EntityType, name: report, displayName: Report, attributeDefs: [{name: team, type: STRING, isOptional: false}]}
---
kind: Entity
type: report
name: daily
---
kind: Entity
type: report
name: weekly
attributes: {team: ""}
---
kind: Entity
type: report
name: monthly
attributes: {taem: finance}
