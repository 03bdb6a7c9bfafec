{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
---
{kind: Table, database: shop, name: bare}
---
kind: Table
database: shop
name: orders
columns:
  - {name: id}
  - {name: "", type: INT}
  -
---
{kind: EntityType, name: report, attributeDefs: [{name: tier, type: ENUM}]}
---
{kind: CustomAttribute, name: steward, displayName: Steward, type: ENUM, entityTypes: ["*-table"]}
---
kind: DIJob
name: sync
migrationType: Full
sourceDataSourceType: MySQL
destinationDataSourceType: Hologres
sourceDataSourceSettings: [{}]
destinationDataSourceSettings: [{dataSourceName: dw}]
resourceSettings:
  offlineResourceSettings: {resourceGroupIdentifier: S_res_group_1_1, requestedCu: 2}
transformationRules:
  - ruleName: handledml
    ruleActionType: HandleDml
    ruleTargetType: Table
    ruleExpression: {dmlPolicies: [{dmlType: Delete, dmlAction: Filter}]}
  - ruleName: addcolumn
    ruleActionType: AddColumn
    ruleTargetType: Table
    ruleExpression: {columns: [{columnName: tag, columnValueType: Constant}]}
tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: orders}
    transformationRules: [handledml, addcolumn]
