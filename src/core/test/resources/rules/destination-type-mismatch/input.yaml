- {kind: Database, type: mysql, instance: main, name: library, external: true, dataSource: library_mysql}
- {kind: Table, database: library, name: books, columns: [{name: isbn, type: CHAR(13)}, {name: blurb, type: VARCHAR(2000)}, {name: pages, type: INT}]}
- {kind: Database, type: holo, instance: main, name: raw, external: true, dataSource: dw}
- {kind: Table, database: raw, name: books, columns: [{name: isbn, type: INT}, {name: blurb, type: VARCHAR(500)}, {name: pages, type: BIGINT}]}
- kind: DIJob
  name: copy
  migrationType: Full
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: library_mysql}]
  destinationDataSourceSettings: [{dataSourceName: dw}]
  resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 1}}
  tableMappings:
    - sourceObjectSelectionRules: [{objectType: Table, expression: books}]
