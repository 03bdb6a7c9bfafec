conventions:
  waive:
    - {rule: unknown-key, address: job/sync}
