environments:
  prod: {region: cn-shanghai, projectId: 1, endpoint: "http://example.com"}
conventions:
  severity: {unknown-key: warning, unused-rul: "off"}
