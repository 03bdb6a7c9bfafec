- {kind: Database, type: mysql, instance: main, name: library, external: true, dataSource: library_mysql}
- {kind: Table, database: library, name: books, columns: [{name: author, type: TEXT}, {name: editor, type: TEXT}]}
- kind: DIJob
  name: copy
  migrationType: Full
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: library_mysql}]
  destinationDataSourceSettings: [{dataSourceName: dw}]
  resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 1}}
  transformationRules:
    - ruleName: people
      ruleActionType: ColumnMapping
      ruleTargetType: Table
      ruleExpression:
        columnMapping:
          - {sourceColName: author, dstColName: person}
          - {sourceColName: editor, dstColName: person}
  tableMappings:
    - sourceObjectSelectionRules: [{objectType: Table, expression: books}]
      transformationRules: [people]
