- {kind: Database, type: mysql, instance: main, name: library, external: true, dataSource: library_mysql}
- {kind: Table, database: library, name: "loans_${each.n}", forEach: {n: 0..31}, columns: [{name: id, type: INT}]}
- kind: DIJob
  name: copy
  migrationType: Full
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: library_mysql}]
  destinationDataSourceSettings: [{dataSourceName: dw}]
  resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 1}}
  tableMappings:
    - sourceObjectSelectionRules: [{objectType: Table, expressionType: Regex, expression: 'loans_[0-31]'}]
