environments:
  prod: {region: cn-shanghai}
