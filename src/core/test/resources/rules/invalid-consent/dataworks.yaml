allow:
  - delete: table/**
  - replace: job/*
  - {delete: job/a, forget: job/b}
  - replace: table/lake/main/shop/*
