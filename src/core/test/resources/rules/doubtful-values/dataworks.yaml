environments:
  dev: {region: cn-shanghia, projectId: 1}
  new: {region: eu-north-9, projectId: 2, endpoint: "https://dataworks.eu-north-9.aliyuncs.com"}
  prod: {region: cn-beijing, projectId: 3, endpoint: "https://dataworks-vpc.cn-shanghai.aliyuncs.com"}
