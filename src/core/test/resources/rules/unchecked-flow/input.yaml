- {kind: CustomAttribute, name: pii, displayName: PII, type: ENUM, valueEnums: [P1, P3], entityTypes: [mysql-column]}
- kind: DIJob
  name: publish
  migrationType: RealtimeIncremental
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
  destinationDataSourceSettings: [{dataSourceName: partner_holo}]
  resourceSettings: {realtimeResourceSettings: {resourceGroupIdentifier: group, requestedCu: 2}}
  tableMappings:
    - sourceObjectSelectionRules: [{objectType: Database, expression: shop}, {objectType: Table, expression: users}]
