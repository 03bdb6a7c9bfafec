kind: Entity
comment: Note: see below
---
kind: Entity
attributes: {team: ${var.team}}
---
kind: Entity
	name: daily
---
kind: Entity
name：daily
type: report
---
kind: Entity
attributes: {team:finance}
---
kind: Entity
comment: "C:\data"
---
kind: CustomAttribute
entityTypes: [*-table]
---
cronExpress: * * * * * ?
---
kind: Entity
comment: "never closed
---
{kind: EntityType, name: report, displayName: Report}
---
kind: Entity
type: report
name: daily
comment: !important
