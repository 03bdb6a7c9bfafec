vars: {team: finance}
environments:
  dev: {region: cn-beijing}
  prod: {region: cn-shanghai, vars: {note: Live}}
