# Two databases with four tables each. mvn dataworks:effective shows them one by one.
kind: Database
forEach: {db: 0..1}
type: lake
instance: main
name: cart_${each.db}
comment: Shopping carts, sharded by customer
dataSource: shop_mysql
---
kind: Table
forEach: {db: 0..1, n: 00..03}
database: cart_${each.db}
name: cart_items_${each.n}
comment: What a customer has picked and not yet ordered
customAttributes:
  biz_owner: checkout-team
columns:
  - {name: customer_id, type: BIGINT, primaryKey: true}
  - {name: product_id, type: BIGINT, primaryKey: true}
  - {name: quantity, type: INT}
