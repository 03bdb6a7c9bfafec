kind: DIJob
name: shop_to_holo
description: Orders and payments, in real time
template: shop_in_real_time

transformationRules:
  - ruleName: ods_prefix
    ruleActionType: Rename
    ruleTargetType: Table
    ruleExpression:
      expression: ods_${srcTableName}
  - ruleName: sync_time
    ruleActionType: AddColumn
    ruleTargetType: Table
    ruleExpression:
      columns:
        - {columnName: synced_at, columnValueType: Variable, columnValue: EXECUTE_TIME}
  - ruleName: keep_deleted_rows
    ruleActionType: HandleDml
    ruleTargetType: Table
    ruleExpression:
      dmlPolicies:
        - {dmlType: Delete, dmlAction: LogicalDelete}
  - ruleName: item_key
    ruleActionType: DefinePrimaryKey
    ruleTargetType: Table
    ruleExpression:
      columns: [order_id, product_id]

tableMappings:
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expressionType: Regex, expression: orders|payments|refunds}
    transformationRules: [ods_prefix, sync_time, keep_deleted_rows]
  - sourceObjectSelectionRules:
      - {objectType: Database, expression: shop}
      - {objectType: Table, expression: order_items}
    transformationRules: [ods_prefix, sync_time, item_key]

jobSettings:
  columnDataTypeSettings:
    - {sourceDataType: datetime, destinationDataType: timestamptz}
  ddlHandlingSettings:
    - {type: AddColumn, action: Normal}
    - {type: DropTable, action: Critical}
  runtimeSettings:
    - {name: runtime.realtime.concurrent, value: 4}

alarmRules:
  - name: lagging
    enabled: true
    metricType: Delay
    triggerConditions:
      - {severity: Critical, duration: 10, threshold: 300}
    notificationSettings:
      notificationChannels:
        - {severity: Critical, channels: [Ding]}
      notificationReceivers:
        - receiverType: DingToken
          receiverValues: ["${secret.ONCALL_DING_TOKEN}"]
