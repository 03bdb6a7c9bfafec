{kind: EntityType, name: report, displayName: Report}
---
{kind: CustomAttribute, name: wiki, displayName: Steward, type: HYPERLINK, entityTypes: [custom_entity-report]}
---
kind: Entity
type: report
name: daily
customAttributes: {wiki: example.com/daily}
