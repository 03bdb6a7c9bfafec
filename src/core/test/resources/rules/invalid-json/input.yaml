kind: EntityType
name: report
displayName: Report
attributeDefs:
  - {name: tier, type: ENUM, allowedValues: [gold, silver]}
  - {name: rows, type: INT}
  - {name: share, type: FLOAT}
  - {name: public, type: BOOLEAN}
  - {name: launched, type: DATE}
  - {name: regions, type: ARRAY}
  - {name: profile, type: JSON}
  - {name: team, type: STRING}
---
kind: Entity
type: report
name: daily
attributes:
  profile: '{"owner": }'
  regions: '[eu, us]'
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: rename
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression: ods_${srcTableName}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [rename]
