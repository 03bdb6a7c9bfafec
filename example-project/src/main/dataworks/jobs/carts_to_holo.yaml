kind: DIJob
name: carts_to_holo
description: All cart shards, merged into one table
template: shop_in_real_time

transformationRules:
  - {ruleName: one_schema, ruleActionType: Rename, ruleTargetType: Schema, ruleExpression: {expression: cart}}
  - {ruleName: one_table, ruleActionType: Rename, ruleTargetType: Table, ruleExpression: {expression: ods_cart_items}}

tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expressionType: Regex, expression: cart_.*}
      - {objectType: Table, expressionType: Regex, expression: cart_items_.*}
    transformationRules: [one_schema, one_table]
