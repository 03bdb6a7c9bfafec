allow:
  - forget: job/sync
