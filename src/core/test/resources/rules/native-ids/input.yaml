{kind: TableAnnotation, id: "maxcompute-table:::project::orders", readme: Fine}
---
{kind: TableAnnotation, id: "maxcompute-table:::::orders", readme: No project}
---
kind: Lineage
name: column_to_dataset
srcEntity: "mysql-column:rm::shop::orders:id"
dstEntity: "dataworks-dataset:3pXXXb8o0ngr07njhps1"
---
kind: Lineage
name: short_table_to_database
srcEntity: "mysql-table:shop:orders"
dstEntity: "mysql-database:rm::shop"
