- kind: TableAnnotation
  id: "maxcompute-table:::dw::ods_*"
  columns:
    - {name: "*_id", description: A key}
- {kind: Database, type: mysql, instance: main, name: "shop_*", external: true}
- {kind: Table, database: "shop_*", name: "order_*"}
- {kind: Lineage, name: load, srcEntity: "mysql-table:main::shop::*", dstEntity: "maxcompute-table:::dw::orders"}
