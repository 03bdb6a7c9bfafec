{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
environments: [prd]
---
kind: Entity
type: report
name: weekly
environments: [local]
coment: Checked too
