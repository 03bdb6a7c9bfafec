conventions:
  names: {Table: "[a-z_]+", Column: "[a-z_]+"}
  waive:
    - {rule: naming-convention, address: table/**/Legacy, reason: Older than the convention}
