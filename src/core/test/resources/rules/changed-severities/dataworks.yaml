conventions:
  severity: {unused-rule: error, unlisted-value: off, doubtful-selection: info}
