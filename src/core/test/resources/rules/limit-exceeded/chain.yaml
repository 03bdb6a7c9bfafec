{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
comment: ${var.v1}
