- {kind: Database, type: mysql, instance: main, name: shop, external: true, dataSource: shop_mysql}
- {kind: Table, database: shop, name: users, columns: [{name: id, type: INT, primaryKey: true}, {name: phone, type: TEXT, customAttributes: {pii: P3}}]}
- {kind: Database, type: holo, instance: main, name: public, external: true, dataSource: partner_holo}
- {kind: Table, database: public, name: users, columns: [{name: id, type: INT}, {name: phone, type: TEXT, primaryKey: true}]}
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
