conventions:
  require:
    - {addresses: [table/**], comment: true, columnComments: true}
