vars: {zone: eu}
environments:
  prod: {region: cn-shanghai, serverId: "keys-${var.zone}"}
