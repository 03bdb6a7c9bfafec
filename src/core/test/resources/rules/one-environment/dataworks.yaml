vars: {tier: gold, rows: many}
environments:
  dev: {region: cn-beijing}
  prod: {region: cn-shanghai, vars: {tier: bronze}}
