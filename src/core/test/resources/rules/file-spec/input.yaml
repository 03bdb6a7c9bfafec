kind: DIJob
name: sync
FileSpec:
  migrationType: Full
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: shop_mysql, dataSourceProperties: {timeZone: GMT+8}}]
  destinationDataSourceSettings: [{dataSourceName: dw}]
  resourceSettings:
    offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
  tableMappings:
    - sourceObjectSelectionRules:
        - {objectType: Database, expression: shop}
        - {objectType: Table, expression: orders}
