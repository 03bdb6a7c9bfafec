- {kind: EntityType, name: report, displayName: Report}
- {kind: CustomAttribute, name: level, displayName: Level, type: TEXT, entityTypes: custom_entity-report}
- {kind: Template, name: closed, values: {type: report, comment: "${var.target}", customAttributes: {level: P4}}}
- kind: Entity
  template: closed
  name: lost
  environments:
  comment: #1 in sales
  customAttributes:
- {kind: Entity, template: closed, name: decided, customAttributes: null}
