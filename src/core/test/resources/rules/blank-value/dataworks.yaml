vars: {target: test_store, owner: team}
environments:
  prod:
    region: cn-shanghai
    serverId: ""
    vars:
      target:
      owner: null
