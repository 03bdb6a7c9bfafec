environments:
  dev: {region: cn-shanghai, catalog: false, vars: {stage: dev}}
  prod: {region: cn-shanghai, vars: {stage: prod}}
