environments:
  prod: {region: cn-shanghai, projectId: 2}
