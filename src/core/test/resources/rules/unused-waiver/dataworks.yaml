conventions:
  waive:
    - {rule: unused-rule, address: job/sync, reason: Kept for later}
