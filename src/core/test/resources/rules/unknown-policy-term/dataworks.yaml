conventions:
  flows:
    - {columnsWith: {pii: [P33]}, never: [partner_*], reason: Personal data stays with us}
    - {columnsWith: {pi: [P3]}, only: [dw]}
