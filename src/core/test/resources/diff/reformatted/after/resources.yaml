- {Kind: Entity, Type: report, Name: sales, CustomAttributes: {tier: [gold]}, Attributes: {owner: "finance"}}
---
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
  - {name: pages, type: int, isOptional: true}
