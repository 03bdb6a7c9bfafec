{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
comment: ${var.taem}
---
kind: Entity
type: report
name: weekly
comment: ${var.note}
---
kind: Entity
type: report
name: monthly
comment: $${var.text} and ${bizdate}
