kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{dataSourceName: shop_mysql}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: defineincrementalcondition
    ruleActionType: DefineIncrementalCondition
    ruleTargetType: Table
    ruleExpression: {where: "amuont > 0 AND `id` IN (SELECT x FROM y) AND id > ${bizdate}"}
  - ruleName: handledml
    ruleActionType: HandleDml
    ruleTargetType: Table
    ruleExpression: {dmlPolicies: [{dmlType: Delete, dmlAction: Filter, filterCondition: "lower(state) = 'x'"}]}
  - ruleName: columnmapping
    ruleActionType: ColumnMapping
    ruleTargetType: Table
    ruleExpression: {columnMapping: [{sourceColName: total, dstColName: sum}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [defineincrementalcondition, handledml, columnmapping]
