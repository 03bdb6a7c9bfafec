{kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
---
{kind: Database, type: lake, instance: main, name: shop}
