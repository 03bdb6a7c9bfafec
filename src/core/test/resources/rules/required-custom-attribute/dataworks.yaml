conventions:
  require:
    - {addresses: [entity/report/*], customAttributes: [steward]}
