- {kind: Database, type: mysql, instance: main, name: library, external: true, dataSource: library_mysql}
- {kind: Table, database: library, name: late-fees, columns: [{name: id, type: INT}]}
- kind: DIJob
  name: copy
  migrationType: Full
  sourceDataSourceType: MySQL
  destinationDataSourceType: MaxCompute
  sourceDataSourceSettings: [{dataSourceName: library_mysql}]
  destinationDataSourceSettings: [{dataSourceName: dw}]
  resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 1}}
  tableMappings:
    - sourceObjectSelectionRules: [{objectType: Table, expression: late-fees}]
