environments:
  dev: {region: cn-shanghai}
  prod: {region: cn-shanghai}
  jobs: {region: cn-shanghai, catalog: false}
  partner: {region: cn-shanghai, account: partner}
