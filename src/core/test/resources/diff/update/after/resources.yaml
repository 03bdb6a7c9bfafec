kind: CustomAttribute
name: tier
displayName: Tier
type: ENUM
valueEnums: [gold, silver, bronze]
entityTypes: [custom_entity-report]
---
kind: EntityType
name: report
displayName: Report
attributeDefs:
  - {name: owner, type: STRING}
  - {name: pages, type: INT}
---
kind: Entity
type: report
name: sales
comment: 销售日报
attributes: {pages: 12}
customAttributes: {tier: gold}
