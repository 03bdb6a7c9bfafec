vars: {target: test_store}
environments:
  prod: {region: cn-shanghai, vars: {traget: live_store}}
