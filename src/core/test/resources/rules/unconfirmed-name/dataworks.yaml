conventions:
  waive:
    - {rule: unconfirmed-name, address: table/lake/*/shop/events, reason: Accepted in dev}
