- {kind: CustomAttribute, name: pii, displayName: PII, type: ENUM, valueEnums: [P1, P3], entityTypes: [mysql-column]}
- {kind: Database, type: mysql, instance: main, name: shop, external: true, dataSource: shop_mysql}
- {kind: Table, database: shop, name: users, columns: [{name: id, type: INT, primaryKey: true}, {name: phone, type: TEXT, customAttributes: {pii: P3}}]}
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
