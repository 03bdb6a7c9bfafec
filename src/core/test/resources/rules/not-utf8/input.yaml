kind: Entity
type: report
name: daily
