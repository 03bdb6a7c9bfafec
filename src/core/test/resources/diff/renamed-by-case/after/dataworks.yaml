allow:
  - delete: table/lake/main/shop/refunds
