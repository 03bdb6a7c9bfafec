{kind: EntityType, name: report, displayName: Report}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: TEXT, entityTypes: [custom_entity-report]}
---
kind: Entity
type: report
name: daily
---
kind: Entity
type: report
name: theirs
external: true
---
kind: Entity
type: report
name: weekly
customAttributes: {steward: ana}
