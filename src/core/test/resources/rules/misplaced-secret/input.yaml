{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
comment: ${secret.KEY}
---
kind: Entity
type: report
name: weekly
comment: Set $${secret.KEY}
