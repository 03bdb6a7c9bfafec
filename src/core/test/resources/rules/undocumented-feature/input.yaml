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
  - ruleName: defineruntimesettings
    ruleActionType: DefineRuntimeSettings
    ruleTargetType: Table
    ruleExpression: {concurrent: 1}
  - ruleName: sourceschema
    ruleActionType: SourceSchema
    ruleTargetType: Table
    ruleExpression: {columns: [{name: id, type: BIGINT, category: normal}]}
  - ruleName: definedsttablesettings
    ruleActionType: DefineDstTableSettings
    ruleTargetType: Table
    ruleExpression: {ddlString: "CREATE TABLE t (id int)", ddlType: STRUCT}
  - ruleName: columnmapping
    ruleActionType: ColumnMapping
    ruleTargetType: Table
    ruleExpression: {columnMapping: [{sourceColName: id, dstColName: id}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [defineruntimesettings, sourceschema, definedsttablesettings, columnmapping]
