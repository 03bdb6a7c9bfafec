- {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
- {kind: Database, type: lake, instance: main, name: shop, comment: "mysql://root:x@h/db"}
- kind: Table
  database: shop
  name: orders
  comment: 'Connect with {"user": "etl", "password": "hunter2"}'
  attributes:
    technicalMetadata.parameters: {fs.s3a.access.key: EXAMPLEKEY123456, token: ERC20}
  columns:
    - {name: a, type: TEXT, comment: "Alerts go to https://open.example.com/open-apis/bot/v2/hook/0123-4567-89ab"}
    - {name: b, type: TEXT, comment: "password: the hash of the user's password"}
    - {name: c, type: TEXT, comment: "Use mysql://user:<password>@host/db or ?password=${DB_PASSWORD}, on https://example.com:8080/a@b"}
