environments:
  dev: {region: cn-beijing, projectId: 1}
  prod: {region: cn-shanghai, projectId: 2}
