conventions:
  require:
    - addresses: [entity/reprot/*, "entity/report/r{0..11}", "entity/report/r{00..03}", job/*]
      comment: true
