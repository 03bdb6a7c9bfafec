kind: DIJob
name: qualified
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Table, expressionType: Regex, expression: "order.*"}
      - {objectType: Table, action: Exclude, expression: shop.audit}
      - {objectType: Table, action: Exclude, expressionType: Regex, expression: 'shop\.tmp_.*'}
      - {objectType: Table, action: Exclude, expression: "audit, log"}
      - {objectType: Table, action: Exclude, expression: "tmp_%"}
