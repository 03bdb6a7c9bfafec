kind: CustomAttribute
name: tier
displayName: Tier
type: ENUM
valueEnums: [gold, silver]
entityTypes: [custom_entity-report]
---
kind: EntityType
name: report
displayName: Report
attributeDefs:
  - {name: owner, type: STRING}
---
kind: Entity
type: report
name: sales
attributes: {owner: finance}
customAttributes: {tier: gold}
