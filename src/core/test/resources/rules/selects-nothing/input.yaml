kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: ordres}
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expressionType: Regex, expression: order}
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
      - {objectType: Table, expression: custmers}
      - {objectType: Table, action: Exclude, expression: evnets}
      - {objectType: Table, action: Exclude, expressionType: Regex, expression: tmp_.*}
