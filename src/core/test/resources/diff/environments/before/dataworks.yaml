vars: {cu: 2}
environments:
  dev: {region: cn-beijing, projectId: 1}
  prod: {region: cn-shanghai, projectId: 2, vars: {cu: 4}}
