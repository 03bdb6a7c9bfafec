kind: Template
name: shop_in_real_time
values:
  migrationType: FullAndRealtimeIncremental
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings:
    - dataSourceName: shop_mysql
      dataSourceProperties: {encoding: UTF-8, timezone: Asia/Shanghai}
  destinationDataSourceSettings:
    - dataSourceName: dw_holo
  resourceSettings:
    realtimeResourceSettings: &resources
      resourceGroupIdentifier: ${var.resourceGroup}
      requestedCu: ${var.syncCu}
    offlineResourceSettings: *resources
