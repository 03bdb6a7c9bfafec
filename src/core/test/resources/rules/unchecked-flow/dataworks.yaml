conventions:
  flows:
    - {columnsWith: {pii: [P3]}, never: [partner_*], reason: Personal data stays with us}
