environments:
  dev: {region: cn-beijing, projectId: 1}
  prod: {region: cn-shanghai, projectId: 2}
allow:
  - {delete: job/old, environments: [staging]}
