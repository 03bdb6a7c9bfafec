- {kind: EntityType, name: report, displayName: Report}
- kind: Entity
  type: report
  forEach:
    r: [{name: daily, protect: true}, {name: weekly, protect: true}]
  name: ${each.r.name}
  comment: Reads ${var.target}
