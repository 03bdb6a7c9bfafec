- {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
- {kind: Database, type: lake, instance: main, name: "orders_${each.db}", forEach: {db: 0..7}}
- kind: Template
  name: keyed
  values:
    columns:
      - {name: id, type: BIGINT, primaryKey: yes}
- {kind: Table, database: orders_0, name: plain, template: keyed}
- kind: Table
  template: keyed
  forEach: {db: 0..7, n: 00..63}
  database: orders_${each.db}
  name: t-order-${each.n}
- kind: Table
  forEach: {db: 6..9, n: 0..3}
  database: orders_${each.db}
  name: t_item_${each.n}
  columns: [{name: id, type: BIGINT}]
- kind: Table
  forEach: {db: 0..1, n: 0..3}
  database: orders_0
  name: t_twice_${each.n}
  comment: Shard ${each.m}
  columns: [{name: id, type: BIGINT}]
- kind: Table
  forEach:
    t:
      - {name: a, key: true}
      - {name: b, key: maybe}
      - {name: c}
  database: orders_0
  name: ${each.t.name}
  columns: [{name: id, type: BIGINT, primaryKey: "${each.t.key}"}]
- {kind: Template, name: keyed, values: {}}
- {kind: Template, name: flat, comment: Not under values}
- {kind: Template, name: for_jobs, values: {kind: DIJob}}
- {kind: Table, database: orders_0, name: no_job, template: for_jobs}
