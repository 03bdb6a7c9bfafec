- {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
- kind: EntityType
  name: report
  displayName: Report
  attributeDefs:
    - {name: launched, type: DATE}
    - {name: share, type: FLOAT}
    - {name: layout, type: JSON}
- {kind: CustomAttribute, name: tier, displayName: 等级, type: ENUM, valueEnums: [gold], entityTypes: [custom_lake-table, maxcompute-table]}
- {kind: Database, type: lake, instance: main, name: shop, dataSource: shop_mysql, protect: true}
- kind: Table
  database: shop
  name: orders
  customAttributes: {tier: gold}
  columns:
    - {name: id, type: BIGINT, primaryKey: true}
    - {name: dt, type: STRING, partitionKey: true}
- {kind: Entity, type: report, name: sales, attributes: {launched: 2026-03-01, share: 1.10, layout: {pages: 2}}}
- {kind: TableAnnotation, id: "maxcompute-table:::dw::sales", readme: Sales, columns: [{name: gmv, description: Gross}]}
- {kind: Lineage, name: load, srcEntity: table/lake/main/shop/orders, dstEntity: entity/report/sales}
- kind: DIJob
  name: 订单 sync
  migrationType: RealtimeIncremental
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
  destinationDataSourceSettings: [{dataSourceName: dw_holo}]
  resourceSettings: {realtimeResourceSettings: {resourceGroupIdentifier: group, requestedCu: 2}}
  transformationRules:
    - {ruleName: prefix, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: "ods_${srcTableName}"}}
    - {ruleName: unused, ruleActionType: DefinePrimaryKey, ruleTargetType: Table, ruleExpression: {columns: [id]}}
  tableMappings:
    - {sourceObjectSelectionRules: [{objectType: Table, expression: orders}], transformationRules: [prefix]}
  alarmRules:
    - name: down
      enabled: true
      metricType: Heartbeat
      triggerConditions: [{severity: Critical, duration: 5}]
      notificationSettings:
        notificationReceivers: [{receiverType: DingToken, receiverValues: ["${secret.DING}"]}]
