allow:
  - replace: table/lake/main/shop/*
