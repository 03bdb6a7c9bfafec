- {kind: Database, type: mysql, instance: main, name: shop, external: true, dataSource: shop_mysql}
- {kind: Template, name: order, values: {columns: [{name: id, type: BIGINT}, {name: amount, type: INT}]}}
- {kind: Table, template: order, database: shop, name: t_00}
- {kind: Table, template: order, database: shop, name: t_01, columns: [{name: coupon, type: TEXT}, {name: amount, type: BIGINT}]}
- {kind: Table, template: order, database: shop, name: "t_${each.n}", forEach: {n: 02..63}, columns: [{name: coupon, type: TEXT}]}
- kind: DIJob
  name: merge
  migrationType: Full
  sourceDataSourceType: MySQL
  destinationDataSourceType: Hologres
  sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
  destinationDataSourceSettings: [{dataSourceName: dw_holo}]
  resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: group, requestedCu: 1}}
  transformationRules: [{ruleName: one, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: orders}}]
  tableMappings:
    - sourceObjectSelectionRules: [{objectType: Table, expressionType: Regex, expression: t_.*}]
      transformationRules: [one]
